/* Tells a program the lap times of its team, round by round, and scores the best of them. */
#include "race.h"

enum { MAX_ROUNDS = 210, MAX_CARS = 38, LONGEST_LINE = 16384 };

static const char SHAPE[] =
    "the input is not a circuit: expected `rounds cars seed` (up to 210 rounds and 38 cars), then "
    "n (3 to 600), `a_lat a_acc a_brake v_max` and n lines `x y`";
static int rounds, cars;

/* Finds the words of a round. Returns their number, or 0 with a complaint. */
static int read_round(const char *line, int size, int number, const char **words) {
    if (size == LONGEST_LINE)
        return complain("line %d is too long; end each round with a line break",
                        "строка %d слишком длинная; после каждого заезда переводите строку", number);
    for (int i = 0; i < size; i++)
        if (!is_letter(line[i]) && !is_blank(line[i]))
            return complain_of_byte(number, (unsigned char)line[i], i + 1);
    int count = 0;
    for (int i = 0; i < size;) {
        int first = i;
        while (i < size && is_letter(line[i])) i++;
        if (i - first != circuit.gates)
            return complain("in line %d, word %d has %d letters; expected G = %d",
                            "в строке %d длина слова %d равна %d, а нужно G = %d", number,
                            count + 1, i - first, circuit.gates);
        if (count == cars)
            return complain("line %d has more words than the team has cars, which is %d",
                            "в строке %d больше слов, чем машин в команде, а их %d", number, cars);
        words[count++] = line + first;
        while (i < size && is_blank(line[i])) i++;
    }
    if (!count)
        return complain("line %d is empty; a round has at least one word",
                        "строка %d пуста, а в заезде должно быть хотя бы одно слово", number);
    if (number > rounds)
        return complain("line %d is past the last round, which is %d; every line is a round, "
                        "even the first, so put all the words of a round on one line",
                        "строка %d идёт после последнего заезда, а их всего %d; каждая строка — "
                        "это заезд, в том числе первая, поэтому все слова заезда выводите в одной "
                        "строке", number, rounds);
    return count;
}

int main(int argc, char **argv) {
    int terms[3], count = 0, size, driven;
    start(argc, argv, terms, 3, SHAPE);
    rounds = terms[0], cars = terms[1];
    if (rounds > MAX_ROUNDS || cars < 1 || cars > MAX_CARS) judge_error(SHAPE);
    char line[LONGEST_LINE];
    const char *words[MAX_CARS];
    snprintf(line, sizeof line, "%d %d %d %d\n", circuit.gates, rounds, cars, terms[2]);
    say(line);
    while ((size = hear(line, sizeof line)) >= 0 &&
           (driven = read_round(line, size, count + 1, words))) {
        count++;
        for (int i = 0; i < driven; i++) drive(words[i], count, i + 1 < driven ? ' ' : '\n');
    }
    return finish(count);
}
