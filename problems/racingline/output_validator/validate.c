/* Tells a program the lap times of its lines, and scores the best of them.
 * rival.txt in the feedback folder is the reference's progress, in the form of progress.txt. */
#include "race.h"
#include "rival.h"

enum { LONGEST_LINE = 4096 };

/* Whether the line keeps the rules. If not, the complaint says why. */
static int is_lap(const char *line, int size, int number, int budget) {
    if (size == LONGEST_LINE)
        return complain("line %d is too long; end each word of %d letters with a line break",
                        "строка %d слишком длинная; после каждого слова длины %d переводите строку",
                        number, circuit.gates);
    for (int i = 0; i < size; i++)
        if (!is_letter(line[i])) return complain_of_byte(number, (unsigned char)line[i], i + 1);
    if (size != circuit.gates)
        return complain("line %d has %d letters; expected G = %d",
                        "длина строки %d равна %d, а нужно G = %d", number, size, circuit.gates);
    if (number > budget)
        return complain("line %d is past the budget of %d; every line counts, even the first or "
                        "a repeated one",
                        "строка %d не укладывается в бюджет, равный %d; считается каждая строка, "
                        "в том числе первая и повторные", number, budget);
    return 1;
}

int main(int argc, char **argv) {
    int terms[2];
    start(argc, argv, terms, 2,
          "the input is not a circuit: expected `budget seed` (budget up to 8000), then "
          "n (3 to 600), `a_lat a_acc a_brake v_max` and n lines `x y`");
    int budget = terms[0], seed = terms[1], count = 0, size;
    char line[LONGEST_LINE];
    snprintf(line, sizeof line, "%d %d %d\n", circuit.gates, budget, seed);
    say(line);
    while ((size = hear(line, sizeof line)) >= 0 && is_lap(line, size, count + 1, budget))
        drive(line, ++count, '\n');
    int status = finish(count);

    static double rival[MAX_LINES];
    replay_reference(&circuit, budget, seed, rival);
    report_records("rival.txt", rival, budget);
    return status;
}
