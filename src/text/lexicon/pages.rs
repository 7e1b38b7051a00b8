//! What pages say when they are not the page that was asked for. These only ever judge a page with little else on it.

use super::WordList;

pub static NOT_FOUND: WordList = WordList::new(
    "404, not found, page does not exist, page doesn't exist, no longer available, no longer exists, \
     could not be found, cannot be found, can't be found, couldn't find, could not find, has been removed, \
     nicht gefunden, introuvable, non trouvée, no encontrada, não encontrada, non trovata",
    "不存在, 未找到, 找不到, 已被删除, 已删除, 見つかりません",
    "не найден*, не существует, удалена",
);

pub static PARKED: WordList = WordList::new(
    "domain is for sale, domain may be for sale, buy this domain, domain for sale, domain is parked, parked free, \
     domain has expired, domain name is for sale, steht zum verkauf, domain kaufen, domaine est à vendre, \
     dominio está en venta, dominio está a la venta",
    "域名出售, 域名正在出售, 域名转让, 购买此域名, 域名已过期, 域名可以转让",
    "домен продается, домен продаётся, купить домен, домен припаркован, срок регистрации домена",
);

pub static WALLS: WordList = WordList::new(
    "just a moment, enable javascript, checking your browser, verify you are human, verifying you are human, \
     are you a robot, not a robot, captcha, access denied, unusual traffic, attention required, security check, \
     enable cookies, request blocked, requires javascript, javascript is disabled, javascript is required, \
     before you continue, sign in to continue, log in to continue, subscribe to continue, too many requests, \
     under maintenance, einen moment, un instant, un momento, kein roboter",
    "安全验证, 验证码, 人机验证, 请稍候, 启用javascript, 启用 javascript, 访问异常, 环境异常, 请先登录, 请登录",
    "проверка браузера, не робот, включите javascript, доступ ограничен, доступ запрещен, подождите, капч*",
);

pub static LOGIN_PATHS: WordList =
    WordList::new("login, log-in, signin, sign-in, sign_in, auth, sso, oauth, authorize, consent, subscribe", "", "");

/// Hosts whose links may well lead to a home page.
pub static SHORTENERS: WordList = WordList::new(
    "bit.ly, t.co, tinyurl.com, goo.gl, ow.ly, buff.ly, lnkd.in, is.gd, aka.ms",
    "t.cn",
    "clck.ru, vk.cc",
);
