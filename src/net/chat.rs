//! An OpenAI-compatible chat endpoint, for the critic.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use serde_json::{Value, json};

use super::services::{Service, variable};

#[derive(Serialize)]
pub struct Message {
    pub role: &'static str,
    pub content: String,
}

pub struct Completion {
    pub content: String,
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
}

/// A conversation that must end by a deadline.
pub struct Chat {
    endpoint: Service,
    key: Option<String>,
    model: String,
    deadline: Instant,
}

const MOST_BYTES: usize = 1 << 20;

impl Chat {
    pub fn from_environment(model: &str, time_limit: Duration) -> Result<Chat> {
        let address = variable("FACTDESK_CRITIC_URL")
            .context("set FACTDESK_CRITIC_URL to the base of a chat endpoint, ending in /v1")?;
        let endpoint = Service::parse("FACTDESK_CRITIC_URL", &address)?;
        Ok(Chat {
            endpoint,
            key: variable("FACTDESK_CRITIC_KEY"),
            model: model.to_owned(),
            deadline: Instant::now() + time_limit,
        })
    }

    /// Asks for a reply that fits a JSON Schema.
    pub fn complete(&self, messages: &[Message], schema: &Value) -> Result<Completion> {
        let format =
            json!({"type": "json_schema", "json_schema": {"name": "critique", "strict": true, "schema": schema}});
        let request = json!({"model": self.model, "messages": messages, "temperature": 0, "response_format": format});
        let runtime = super::runtime()?;
        let sent = runtime.block_on(self.post(&request));
        runtime.shutdown_background();
        let (status, text) = sent.map_err(|error| {
            anyhow!(if error.is_timeout() {
                "the model did not answer in time"
            } else {
                "the endpoint could not be reached"
            })
        })?;
        // Some servers echo the key in their errors.
        let redacted = |text: &str| self.key.as_ref().map_or_else(|| text.to_owned(), |key| text.replace(key, "[key]"));
        let body: Value = serde_json::from_slice(&text).unwrap_or_default();
        ensure!(
            status == 200,
            "the endpoint answered {status}: {}",
            crate::text::excerpt(&redacted(body["error"]["message"].as_str().unwrap_or("no reason given")), 200)
        );
        let content = body["choices"][0]["message"]["content"]
            .as_str()
            .context("the endpoint's answer is not a chat completion")?;
        let tokens = |name: &str| body["usage"][name].as_u64().unwrap_or(0);
        Ok(Completion {
            content: redacted(content),
            prompt_tokens: tokens("prompt_tokens"),
            completion_tokens: tokens("completion_tokens"),
        })
    }

    async fn post(&self, body: &Value) -> reqwest::Result<(u16, Vec<u8>)> {
        let client = super::client::builder(self.deadline.saturating_duration_since(Instant::now())).build()?;
        let request = client.post(self.endpoint.at("chat/completions")).json(body);
        let mut response = self.key.iter().fold(request, reqwest::RequestBuilder::bearer_auth).send().await?;
        let mut bytes = Vec::new();
        while let Some(chunk) = response.chunk().await?.filter(|_| bytes.len() < MOST_BYTES) {
            bytes.extend_from_slice(&chunk);
        }
        Ok((response.status().as_u16(), bytes))
    }
}
