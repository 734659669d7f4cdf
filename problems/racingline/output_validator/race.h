/* What racingline and racingteam share: words, lap times, complaints and the final score.
 *
 * Besides the score, the feedback folder gets the best word in solution.txt, and in progress.txt a
 * row `line time` for each line of the program's that set a record. No message names anything of
 * the circuit that the program has not been told. */
#include <signal.h>
#include <stdarg.h>

#include "lap.h"
#include "sokol_score.h"
#include "talk.h"
#include "trace.h"

enum { MAX_LINES = 8000 };

static const char *feedback;
static Circuit circuit;
static int most_lines;
static double baseline, best_known, record = INFINITY;
static char record_word[MAX_GATES + 1];
static double records[MAX_LINES]; /* the record after each line */
static char complaint_en[400], complaint_ru[800];

static void judge_error(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    exit(1);
}

/* Adds to the complaint, and returns 0. Both formats take the same values in the same order. */
static int complain(const char *en, const char *ru, ...) {
    size_t en_size = strlen(complaint_en), ru_size = strlen(complaint_ru);
    va_list values;
    va_start(values, ru);
    vsnprintf(complaint_en + en_size, sizeof complaint_en - en_size, en, values);
    va_end(values);
    va_start(values, ru);
    vsnprintf(complaint_ru + ru_size, sizeof complaint_ru - ru_size, ru, values);
    va_end(values);
    return 0;
}

static int is_letter(int byte) { return byte >= 'a' && byte <= 'u'; }

/* Complains of a byte that is no letter, and returns 0. */
static int complain_of_byte(int number, unsigned char byte, int position) {
    if (byte >= ' ' && byte <= '~')
        complain("line %d has '%c' at position %d; a word has only letters from a to u",
                 "в строке %d стоит '%c' на месте %d, а в слове бывают только буквы от a до u",
                 number, byte, position);
    else
        complain("line %d has byte 0x%02x at position %d; a word has only letters from a to u",
                 "в строке %d стоит байт 0x%02x на месте %d, а в слове бывают только буквы от a до u",
                 number, byte, position);
    if (byte >= '0' && byte <= '9')
        complain(". Print no numbers: the judge remembers your best time, and debugging can go to "
                 "standard error",
                 ". Не выводите чисел: лучшее время судья помнит сам, а для отладки есть поток ошибок");
    if ((byte > 'u' && byte <= 'z') || (byte >= '^' && byte < 'a'))
        complain(". If a move took a gate off the road, clamp it to a or u",
                 ". Если ход вывел ворота за край дороги, ограничьте их буквами a и u");
    if (byte && strchr("[]()',", byte))
        complain(". Print the bare letters, with no brackets, quotes or commas",
                 ". Выводите только буквы, без скобок, кавычек и запятых");
    return 0;
}

/* An input that is only being tried out has an empty answer, and then nothing beats `baseline`. */
static double read_best_known(const char *path) {
    char word[4096];
    FILE *file = fopen(path, "r");
    if (!file) judge_error("cannot read the answer");
    int found = fscanf(file, "%4095s", word), size = 0;
    fclose(file);
    if (found != 1) return baseline;
    while (is_letter(word[size])) size++;
    if (word[size] || size != circuit.gates) judge_error("the answer is not a word of G letters");
    return lap_time(&circuit, word);
}

/* Reads the input's first `count` numbers into `terms`, then its circuit, then the answer. The
 * last term is the program's seed. The run's own seed is mixed into it, so that repeats differ. */
static void start(int argc, char **argv, int *terms, int count, const char *shape) {
    if (argc < 4) judge_error("usage: validate INPUT ANSWER FEEDBACK/");
    feedback = argv[3];
    signal(SIGPIPE, SIG_IGN);
    FILE *input = fopen(argv[1], "r");
    for (int i = 0; i < count; i++)
        if (!input || fscanf(input, "%d", &terms[i]) != 1) judge_error(shape);
    if (terms[0] < 1 || terms[0] > MAX_LINES || !read_circuit(input, &circuit)) judge_error(shape);
    fclose(input);
    most_lines = terms[0];
    const char *seed = getenv("SOKOL_SEED");
    if (seed) terms[count - 1] ^= (int)(strtoull(seed, NULL, 10) & 0x7FFFFFFF);

    memset(record_word, 'k', (size_t)circuit.gates);
    baseline = lap_time(&circuit, record_word);
    if (!isfinite(baseline)) judge_error("the input's points coincide, or its car cannot move");
    best_known = read_best_known(argv[2]);
}

/* Drives a word from line `number`, and tells the program its time and then `end`. */
static void drive(const char *word, int number, char end) {
    char reply[400];
    double time = lap_time(&circuit, word);
    if (time < record) {
        record = time;
        memcpy(record_word, word, (size_t)circuit.gates);
    }
    records[number - 1] = record;
    note_lap(word, circuit.gates, time, number);
    snprintf(reply, sizeof reply, "%.9f%c", time, end);
    say(reply);
}

/* The last line always gets a row, which says how long the run was. */
static void report_records(const char *name, const double *times, int count) {
    static char rows[MAX_LINES * 40];
    size_t size = 0;
    double shown = INFINITY;
    rows[0] = 0;
    for (int i = 0; i < count && size < sizeof rows; i++) {
        if (times[i] >= shown && i < count - 1) continue;
        shown = least(shown, times[i]);
        size += (size_t)snprintf(rows + size, sizeof rows - size, "%d %.9f\n", i + 1, shown);
    }
    sokol_report(feedback, name, "%s", rows);
}

/* Ends a game in which `count` lines were driven. Returns the validator's exit status. */
static int finish(int count) {
    if (!*complaint_en) send_replies(0);
    if (!*complaint_en && !count)
        complain("no line was sent; send at least one word",
                 "не отправлено ни одной строки, а нужно хотя бы одно слово");
    write_trace(circuit.gates, most_lines);
    report_records("progress.txt", records, count);
    if (count) sokol_report(feedback, "solution.txt", "%s\n", record_word);
    if (*complaint_en) return sokol_reject(feedback, complaint_en, complaint_ru);
    return sokol_score(feedback, record, baseline, best_known);
}
