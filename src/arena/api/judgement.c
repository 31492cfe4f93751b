#include "arena/api/handles.h"
#include "arena/judge/advice.h"
#include "arena/judge/invent.h"
#include "arena/judge/plot.h"
#include "base/page.h"

struct cw_judgement {
    ArenaRules rules;
    Advice given;
};

cw_judgement *cw_rules_judge(const cw_rules *rules, uint64_t seed) {
    cw_judgement *judgement = g_new(cw_judgement, 1);
    judgement->rules = rules->set;
    advice_give(&judgement->given, &rules->set, (VerdictTerms){.seed = seed, .cap = ARENA_CAPACITY});
    return judgement;
}

void cw_judgement_free(cw_judgement *judgement) {
    g_free(judgement);
}

const char *cw_judgement_verdict(const cw_judgement *judgement) {
    return verdict_names[judgement->given.found.kind];
}

cw_buffer cw_judgement_text(const cw_judgement *judgement) {
    TextBuffer out = text_buffer_allocate();
    advice_write_text(&out, &judgement->given, &judgement->rules);
    return text_buffer_take(&out);
}

cw_buffer cw_judgement_json(const cw_judgement *judgement) {
    TextBuffer out = text_buffer_allocate();
    advice_write_json(&out, &judgement->given, &judgement->rules);
    return text_buffer_take(&out);
}

cw_buffer cw_judgement_plot(const cw_judgement *judgement) {
    TextBuffer out = text_buffer_allocate();
    g_autofree char *text = out.text;
    plot_write(&out, &judgement->given.found);
    return page_build("web/arena/plot.svg",
                      (const char *[]){"verdict", cw_judgement_verdict(judgement), "plot", text, NULL});
}

size_t cw_rules_invent(const cw_rules *pinned, uint64_t seed, cw_rules **games, size_t count) {
    ArenaRules found[INVENT_MOST];
    int made = invent_games(found, (int)MIN(count, INVENT_MOST), pinned ? &pinned->set : &(ArenaRules){0},
                            seed, VERDICT_USUAL_TERMS);
    for (int index = 0; index < made; index++)
        games[index] = rules_handle_new(&found[index]);
    return (size_t)made;
}
