# Checks a draft with each checker side by side, and publishes it only on a pass:
#
#     make -j DRAFT=articles/ponds.md

DRAFT    ?= article.md
FLAGS    ?=
PUBLISH  ?= mkdir -p public && cp $(DRAFT) public/

CHECKERS := quotes numbers coverage doi links tiers house
FOLDER   := reports/$(basename $(DRAFT))
REPORTS  := $(CHECKERS:%=$(FOLDER)/%.json)

.PHONY: publish gate always
publish: gate
	$(PUBLISH)

gate: $(REPORTS)
	factdesk gate $(FLAGS) $(REPORTS)

# Sources, facts and the web change without the draft, so the checkers always run. A checker that has findings exits
# 1 or 3, and has still done its job: the verdict is the gate's.
$(FOLDER)/%.json: always
	factdesk $* $(FLAGS) --format json --output $@ $(DRAFT) || test $$? -ne 2
