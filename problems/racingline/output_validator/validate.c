/* Tells a program the lap times of its lines, and scores the best of them.
 *
 * Besides the score, the feedback folder gets the best word in solution.txt, and a row
 * `lap time` for each new record in progress.txt (the program's) and rival.txt (the reference's).
 * No message names anything of the circuit that the program has not been told. */
#include <signal.h>
#include <stdarg.h>

#include "lap.h"
#include "rival.h"
#include "talk.h"

enum { ACCEPTED = 42, REJECTED = 43, LONGEST_LINE = 4096 };

static const char *feedback;
static Circuit circuit;
static double laps[MAX_BUDGET];
static char complaint[300];

static void judge_error(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    exit(1);
}

static FILE *create(const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", feedback, name);
    FILE *file = fopen(path, "w");
    if (!file) judge_error("cannot write to the feedback folder");
    return file;
}

static void report(const char *name, const char *format, ...) {
    FILE *file = create(name);
    va_list values;
    va_start(values, format);
    vfprintf(file, format, values);
    va_end(values);
    fclose(file);
}

/* The last lap always gets a row, which says how long the run was. */
static void report_records(const char *name, int count) {
    FILE *file = create(name);
    double record = INFINITY;
    for (int i = 0; i < count; i++) {
        if (laps[i] >= record && i < count - 1) continue;
        record = least(record, laps[i]);
        fprintf(file, "%d %.9f\n", i + 1, record);
    }
    fclose(file);
}

#define COMPLAIN(...) (snprintf(complaint, sizeof complaint, __VA_ARGS__), 0)

static const char *advice(unsigned char byte) {
    if (byte >= '0' && byte <= '9')
        return ". Print no numbers: the judge remembers your best time, and debugging can go to "
               "standard error";
    if ((byte > 'u' && byte <= 'z') || (byte >= '^' && byte < 'a'))
        return ". If a move took a gate off the road, clamp it to a or u";
    return "";
}

/* Whether the line is a word of this circuit. If not, `complaint` says why. */
static int is_word(const char *line, int size, int number) {
    int G = circuit.gates;
    if (size == LONGEST_LINE)
        return COMPLAIN("line %d is too long; end each word of %d letters with a line break",
                        number, G);
    for (int i = 0; i < size; i++) {
        unsigned char byte = (unsigned char)line[i];
        if (byte >= 'a' && byte <= 'u') continue;
        char shown[16];
        snprintf(shown, sizeof shown, byte >= ' ' && byte <= '~' ? "'%c'" : "byte 0x%02x", byte);
        return COMPLAIN("line %d has %s at position %d; expected one word of letters from a to u%s",
                        number, shown, i + 1, advice(byte));
    }
    return size == G || COMPLAIN("line %d has %d letters; expected G = %d", number, size, G);
}

/* Plays until the program's output ends or breaks a rule, and returns the number of laps. */
static int play(char *fastest, double *cost) {
    char line[LONGEST_LINE], reply[400];
    snprintf(reply, sizeof reply, "%d %d %d\n", circuit.gates, circuit.budget, circuit.seed);
    say(reply);
    int count = 0;
    for (int size; (size = hear(line, sizeof line)) >= 0; count++) {
        if (!is_word(line, size, count + 1)) return count;
        if (count == circuit.budget) {
            (void)COMPLAIN("line %d is past the budget of %d; every line counts, even the first or "
                           "a repeated one", count + 1, count);
            return count;
        }
        laps[count] = lap_time(&circuit, line);
        if (laps[count] < *cost) {
            *cost = laps[count];
            memcpy(fastest, line, (size_t)size);
        }
        snprintf(reply, sizeof reply, "%.9f\n", laps[count]);
        say(reply);
    }
    send_replies(0);
    if (!count) (void)COMPLAIN("no line was sent; send at least one word");
    return count;
}

/* An input that is only being tried out has an empty answer, and then nothing beats `baseline`. */
static double best_known(const char *path, double baseline) {
    char word[LONGEST_LINE];
    FILE *file = fopen(path, "r");
    if (!file) judge_error("cannot read the answer");
    int found = fscanf(file, "%4095s", word);
    fclose(file);
    if (found != 1) return baseline;
    if (!is_word(word, (int)strlen(word), 1)) judge_error("the answer is not a word of G letters");
    return least(baseline, lap_time(&circuit, word));
}

int main(int argc, char **argv) {
    if (argc < 4) judge_error("usage: validate INPUT ANSWER FEEDBACK/");
    feedback = argv[3];
    signal(SIGPIPE, SIG_IGN);
    FILE *input = fopen(argv[1], "r");
    if (!input || !read_circuit(input, &circuit))
        judge_error("the input is not a circuit: expected `budget seed` (budget up to 8000), then "
                    "n (3 to 600), `a_lat a_acc a_brake v_max` and n lines `x y`");
    fclose(input);

    char word[MAX_GATES + 1] = "";
    memset(word, 'k', (size_t)circuit.gates);
    double baseline = lap_time(&circuit, word), cost = INFINITY;
    if (!isfinite(baseline)) judge_error("the input's points coincide, or its car cannot move");
    double best = best_known(argv[2], baseline);

    int count = play(word, &cost);
    report_records("progress.txt", count);
    if (count) report("solution.txt", "%s\n", word);
    replay_reference(&circuit, laps);
    report_records("rival.txt", circuit.budget);
    if (*complaint) {
        report("teammessage.txt", "%s\n", complaint);
        report("judgemessage.txt", "%s\n", complaint);
        return REJECTED;
    }

    double share = cost <= best ? 1 : cost >= baseline ? 0 : (baseline - cost) / (baseline - best);
    report("score_multiplier.txt", "%.9f\n", share);
    report("objective.txt", "%.9f %.9f %.9f\n", cost, baseline, best);
    report("judgemessage.txt", "%.9f s in %d of %d laps, baseline %.9f, best known %.9f\n", cost,
           count, circuit.budget, baseline, best);
    return ACCEPTED;
}
