/* The reference solution's search, replayed so that a picture can set a program's progress
 * against it on any circuit. It must follow submissions/accepted/reference.py step for step. */
#include <stdint.h>
#include <string.h>

static int below(uint64_t *state, int n) {
    uint64_t z = *state += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return (int)((z ^ z >> 31) % (uint64_t)n);
}

/* Fills laps[0 .. budget - 1] with the times that the reference is told. */
static void replay_reference(const Circuit *c, int budget, int seed, double *laps) {
    uint64_t rng = (uint64_t)seed;
    int G = c->gates, first = 0, width = 0, shift = 0, again = 0;
    char line[MAX_GATES], trial[MAX_GATES];
    memset(line, 'k', sizeof line);
    double time = laps[0] = lap_time(c, line), hot = 0.005 * time / G;
    for (int used = 1; used < budget;) {
        if (!again) {
            first = below(&rng, G);
            width = 1 + below(&rng, 5);
            shift = 2 * below(&rng, 2) - 1;
        }
        memcpy(trial, line, sizeof line);
        for (int k = 0; k < width; k++) {
            int gate = (first + k) % G, height = k + 1 < width - k ? k + 1 : width - k;
            int letter = trial[gate] + shift * height;
            trial[gate] = (char)(letter < 'a' ? 'a' : letter > 'u' ? 'u' : letter);
        }
        again = 0;
        if (!memcmp(trial, line, sizeof line)) continue;
        double told = laps[used++] = lap_time(c, trial), left = 1 - (double)used / budget;
        again = told < time;
        if (told - time <= hot * left * left) {
            memcpy(line, trial, sizeof line);
            time = told;
        }
    }
}
