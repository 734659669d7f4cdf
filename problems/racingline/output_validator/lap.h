/* The hidden function: a word's lap time, the same to the last bit on every machine. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_GATES = 200, MAX_POINTS = 3 * MAX_GATES };

typedef struct {
    int n, gates;
    double a_lat, a_acc, a_brake, v_max;
    double x[MAX_POINTS], y[MAX_POINTS], normal_x[MAX_POINTS], normal_y[MAX_POINTS];
} Circuit;

/* A product that is rounded before it is used. No compiler or flag may fuse it with a sum. */
static double times(double a, double b) {
    volatile double product = a * b;
    return product;
}

static double length(double x, double y) { return sqrt(times(x, x) + times(y, y)); }

static double least(double a, double b) { return b < a ? b : a; }

/* Returns 0 if the rest of the file is not a circuit. */
static int read_circuit(FILE *file, Circuit *c) {
    if (fscanf(file, "%d %lf %lf %lf %lf", &c->n, &c->a_lat, &c->a_acc, &c->a_brake, &c->v_max) != 5)
        return 0;
    int n = c->n;
    if (n < 3 || n > MAX_POINTS) return 0;
    c->gates = (n + 2) / 3;
    for (int i = 0; i < n; i++)
        if (fscanf(file, "%lf %lf", &c->x[i], &c->y[i]) != 2) return 0;
    for (int i = 0; i < n; i++) {
        double dx = c->x[(i + 1) % n] - c->x[(i + n - 1) % n];
        double dy = c->y[(i + 1) % n] - c->y[(i + n - 1) % n];
        c->normal_x[i] = -dy / length(dx, dy);
        c->normal_y[i] = dx / length(dx, dy);
    }
    return 1;
}

static void lay_line(const Circuit *c, const char *word, double *x, double *y) {
    for (int gate = 0; gate < c->gates; gate++) {
        int last = gate == c->gates - 1, stretch = last ? c->n - 3 * gate : 3;
        double from = (word[gate] - 'k') / 2.0, to = (word[last ? 0 : gate + 1] - 'k') / 2.0;
        for (int step = 0, i = 3 * gate; step < stretch; step++, i++) {
            double offset = from + (to - from) * step / stretch;
            x[i] = c->x[i] + times(offset, c->normal_x[i]);
            y[i] = c->y[i] + times(offset, c->normal_y[i]);
        }
    }
}

static double exact_time(const Circuit *c, const char *word) {
    double x[MAX_POINTS], y[MAX_POINTS], d[MAX_POINTS], v2[MAX_POINTS]; /* v2: speed squared */
    int n = c->n, slowest = 0;
    lay_line(c, word, x, y);
    double in_x = x[0] - x[n - 1], in_y = y[0] - y[n - 1], before = length(in_x, in_y);
    for (int i = 0; i < n; i++) {
        int next = i + 1 < n ? i + 1 : 0;
        double out_x = x[next] - x[i], out_y = y[next] - y[i];
        d[i] = length(out_x, out_y);
        double cross = fabs(times(in_x, out_y) - times(in_y, out_x));
        double sides = before * d[i] * length(in_x + out_x, in_y + out_y);
        v2[i] = c->v_max * c->v_max;
        if (cross > 0) v2[i] = least(v2[i], c->a_lat * (sides / (2 * cross)));
        if (v2[i] < v2[slowest]) slowest = i;
        in_x = out_x, in_y = out_y, before = d[i];
    }
    /* Nothing slows the slowest point further, so one lap from it each way settles the rest. */
    for (int k = 0, i = slowest; k < n; k++) {
        int next = i + 1 < n ? i + 1 : 0;
        v2[next] = least(v2[next], v2[i] + times(2 * c->a_acc, d[i]));
        i = next;
    }
    double total = 0;
    for (int k = 0, next = slowest; k < n; k++) {
        int i = next ? next - 1 : n - 1;
        v2[i] = least(v2[i], v2[next] + times(2 * c->a_brake, d[i]));
        total += 2 * d[i] / (sqrt(v2[i]) + sqrt(v2[next]));
        next = i;
    }
    return total;
}

/* The time as a program is told it. Scores are made of these, so that equal times tie. */
static double lap_time(const Circuit *c, const char *word) {
    char text[400];
    snprintf(text, sizeof text, "%.9f", exact_time(c, word));
    return strtod(text, NULL);
}
