/* Writes a trace of the program's search to standard error, from the words that it sent.
 *
 * A row tells of a group of lines: one round of a team, or a two-hundredth of one car's budget.
 * Sokol's docs/tuning.md says what the keys mean, and its reference/race_trace.py writes the same. */
#include <stdint.h>

enum {
    MAX_LAPS = 8000,
    CHILDREN = 4,       /* of a group, whose parents are looked for */
    ANCESTORS = 400,    /* the latest earlier words, among which they are looked for */
    FEWEST_STATES = 50, /* a replay needs no more, and a round's words are costly to pass on */
    FEWEST_BORROWED = 6 /* gates from a second parent; mutations repeat fewer by chance */
};

typedef struct {
    union {
        char word[MAX_GATES + 8];
        uint64_t eights[MAX_GATES / 8]; /* to compare eight gates at once */
    };
    double time;
    int line, first_of_line, record; /* `record` is the fastest lap up to this one */
    int is_repeat;
} Lap;

static Lap laps[MAX_LAPS];
static int lap_count;

static int was_sent_before(int lap) {
    enum { SLOTS = 1 << 14 };
    static const char *sent_words[SLOTS];
    uint64_t hash = 0;
    for (int i = 0; i < MAX_GATES / 8; i++)
        hash = (hash ^ hash >> 32 ^ laps[lap].eights[i]) * 0x9E3779B97F4A7C15;
    for (uint64_t slot = hash >> 50;; slot = (slot + 1) % SLOTS) {
        if (!sent_words[slot]) return sent_words[slot] = laps[lap].word, 0;
        if (!strcmp(sent_words[slot], laps[lap].word)) return 1;
    }
}

static void note_lap(const char *word, int gates, double time, int line) {
    int own = lap_count++;
    Lap *lap = &laps[own];
    memcpy(lap->word, word, (size_t)gates);
    lap->time = time, lap->line = line, lap->is_repeat = was_sent_before(own);
    lap->first_of_line = own && lap[-1].line == line ? lap[-1].first_of_line : own;
    lap->record = own && laps[lap[-1].record].time <= time ? lap[-1].record : own;
}

/* The number of gates at which `child` has neither parent's letter. */
static int unlike(const Lap *child, const Lap *mother, const Lap *father, int gates) {
    const uint64_t ONES = 0x0101010101010101, LOW = 0x7F * ONES;
    uint64_t counts = 0;
    for (int i = 0; 8 * i < gates; i++) {
        uint64_t own = child->eights[i];
        counts += (((own ^ mother->eights[i]) + LOW) & ((own ^ father->eights[i]) + LOW)) >> 7 & ONES;
    }
    return (int)(counts * ONES >> 56);
}

/* The word of an earlier line that is most like `child`, or that explains most of what `mother`
 * does not. The record comes first, since an elite may be older than the other ancestors. */
static const Lap *parent_of(const Lap *child, const Lap *mother, int gates) {
    int end = child->first_of_line;
    const Lap *found = &laps[laps[end - 1].record];
    int fewest = unlike(child, mother ? mother : found, found, gates);
    for (int i = end - 1; i >= 0 && i >= end - ANCESTORS && fewest; i--) {
        int count = unlike(child, mother ? mother : &laps[i], &laps[i], gates);
        if (count < fewest) fewest = count, found = &laps[i];
    }
    return found;
}

/* The share of the others in its group that were faster; equals count as half. */
static double rank_of(const Lap *lap, int group_lines) {
    const Lap *other = lap;
    int group = (lap->line - 1) / group_lines, size = 0;
    double faster = -0.5;
    while (other > laps && (other[-1].line - 1) / group_lines == group) other--;
    for (; other < laps + lap_count && (other->line - 1) / group_lines == group; other++, size++)
        faster += other->time < lap->time ? 1 : other->time == lap->time ? 0.5 : 0;
    return size > 1 ? faster / (size - 1) : 0.5;
}

static void trace_children(const Lap *group, int size, int gates, int group_lines) {
    int count = size < CHILDREN ? size : CHILDREN, mutated = 0, mixed = 0;
    double rank = 0;
    for (int i = 0; i < count; i++) {
        const Lap *child = &group[(2 * i + 1) * size / (2 * count)];
        const Lap *mother = parent_of(child, NULL, gates), *father = parent_of(child, mother, gates);
        int own = unlike(child, mother, father, gates);
        int borrowed = unlike(child, mother, mother, gates) - own;
        mutated += own;
        mixed += borrowed >= FEWEST_BORROWED && borrowed > own;
        rank += rank_of(mother, group_lines);
    }
    fprintf(stderr, " mutated=%.4f mixed=%.4f parent_rank=%.4f", (double)mutated / (count * gates),
            (double)mixed / count, rank / count);
}

/* The state is the words of the line that has the group's fastest one, which comes first. */
static void trace_state(const Lap *fastest) {
    const Lap *lap = &laps[fastest->first_of_line];
    fprintf(stderr, " state=%s", fastest->word);
    for (; lap < laps + lap_count && lap->line == fastest->line; lap++)
        if (lap != fastest) fputc(' ', stderr), fputs(lap->word, stderr);
}

static void write_trace(int gates, int most_lines) {
    static char buffer[1 << 16];
    int group_lines = most_lines < 400 ? 1 : most_lines / 200, repeats = 0;
    int groups = lap_count ? (laps[lap_count - 1].line - 1) / group_lines + 1 : 0;
    int stride = groups < FEWEST_STATES ? 1 : groups / FEWEST_STATES;
    setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
    for (int first = 0, end = 0; first < lap_count; first = end) {
        const Lap *fastest = &laps[first];
        double sum = 0;
        int differences = 0;
        for (; end < lap_count && laps[end].line < laps[first].line + group_lines; end++) {
            const Lap *lap = &laps[end];
            sum += lap->time, repeats += lap->is_repeat;
            if (end) differences += unlike(lap, lap - 1, lap - 1, gates);
            if (lap->time < fastest->time) fastest = lap;
        }
        const Lap *last = &laps[end - 1];
        int size = end - first;
        fprintf(stderr,
                "trace step=%d cost=%.9f best=%.9f mean=%.4f diversity=%.4f evaluations=%d "
                "repeats=%d unused=%.4f",
                last->line, fastest->time, laps[last->record].time, sum / size,
                (double)differences / (size * gates), end, repeats,
                1 - (double)last->line / most_lines);
        if (first) trace_children(&laps[first], size, gates, group_lines);
        int is_record = fastest == &laps[laps[lap_count - 1].record];
        if ((last->line - 1) / group_lines % stride == 0 || is_record || end == lap_count)
            trace_state(fastest);
        fputc('\n', stderr);
    }
    fflush(stderr);
}
