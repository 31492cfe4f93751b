#include "report/page.h"
#include "rules/hosted/hosted.h"
#include "rules/judge/advice.h"
#include "rules/judge/invent.h"
#include "rules/judge/plot.h"

struct cw_judgement {
    arena_rules rules;
    advice given;
};

cw_judgement *cw_rules_judge(const cw_rules *rules, uint64_t seed) {
    cw_judgement *judgement = g_new(cw_judgement, 1);
    judgement->rules = rules->set;
    advice_give(&judgement->given, &rules->set, (verdict_terms){.seed = seed, .cap = ARENA_CAPACITY});
    return judgement;
}

void cw_judgement_free(cw_judgement *judgement) {
    g_free(judgement);
}

const char *cw_judgement_verdict(const cw_judgement *judgement) {
    return verdict_names[judgement->given.found.kind];
}

cw_buffer cw_judgement_text(const cw_judgement *judgement) {
    scribe out = hosted_scribe();
    advice_write_text(&out, &judgement->given, &judgement->rules);
    return hosted_text(&out);
}

cw_buffer cw_judgement_json(const cw_judgement *judgement) {
    scribe out = hosted_scribe();
    advice_write_json(&out, &judgement->given, &judgement->rules);
    return hosted_text(&out);
}

cw_buffer cw_judgement_plot(const cw_judgement *judgement) {
    scribe out = hosted_scribe();
    g_autofree char *text = out.text;
    plot_write(&out, &judgement->given.found);
    return page_build("web/arena/plot.svg",
                      (const char *[]){"verdict", cw_judgement_verdict(judgement), "plot", text, NULL});
}

size_t cw_rules_invent(const cw_rules *pinned, uint64_t seed, cw_rules **games, size_t count) {
    arena_rules found[INVENT_MOST];
    int made = invent_games(found, (int)MIN(count, INVENT_MOST), pinned ? &pinned->set : &(arena_rules){0},
                            seed, VERDICT_USUAL_TERMS);
    for (int index = 0; index < made; index++)
        games[index] = hosted_rules(&found[index]);
    return (size_t)made;
}
