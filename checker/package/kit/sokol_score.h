/* Writes the feedback files of a scored problem's validator, in C or C++. Part of Sokol. */
#ifndef SOKOL_SCORE_H
#define SOKOL_SCORE_H
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define SOKOL_KNEE 0.0 /* the package's rule, from sokol.yaml; 0 is the linear one */
#define SOKOL_SIGN 1 /* -1 where sokol.yaml has `goal: max`: a cost is then a value to maximise */

/* From 0 at the baseline's cost or worse, to 1 at the best known cost or better. */
static inline double sokol_share(double cost, double baseline, double best) {
    double knee = SOKOL_KNEE;
    cost *= SOKOL_SIGN;
    baseline *= SOKOL_SIGN;
    best *= SOKOL_SIGN;
    if (cost <= best && cost <= baseline) return 1;
    if (cost >= baseline) return 0;
    if (knee == 0) return (baseline - cost) / (baseline - best);
    return 1 - log1p((cost - best) / (baseline - best) / knee) / log1p(1 / knee);
}

/* Writes one file of the feedback folder, which is the validator's third argument. */
static inline void sokol_report(const char *feedback, const char *name, const char *format, ...) {
    char path[4096];
    va_list values;
    snprintf(path, sizeof path, "%s/%s", feedback, name);
    FILE *file = fopen(path, "w");
    if (!file) {
        perror(path);
        exit(1);
    }
    va_start(values, format);
    vfprintf(file, format, values);
    va_end(values);
    fclose(file);
}

/* Words for the student. `ru` may be NULL. */
static inline void sokol_tell(const char *feedback, const char *en, const char *ru) {
    sokol_report(feedback, "teammessage.txt", "%s\n", en);
    if (ru) sokol_report(feedback, "teammessage.ru.txt", "%s\n", ru);
}

/* The output is no solution. Returns the validator's exit status. */
static inline int sokol_reject(const char *feedback, const char *en, const char *ru) {
    sokol_tell(feedback, en, ru);
    sokol_report(feedback, "judgemessage.txt", "%s\n", en);
    return 43;
}

/* Scores a solution. Returns the validator's exit status. */
static inline int sokol_score(const char *feedback, double cost, double baseline, double best) {
    if (!isfinite(cost))
        return sokol_reject(feedback, "the cost is not a finite number",
                            "стоимость — не конечное число");
    if (SOKOL_SIGN * baseline < SOKOL_SIGN * best) best = baseline;
    sokol_report(feedback, "score_multiplier.txt", "%.9f\n", sokol_share(cost, baseline, best));
    sokol_report(feedback, "objective.txt", "%.17g %.17g %.17g\n", cost, baseline, best);
    sokol_report(feedback, "judgemessage.txt", "%s %.12g, baseline %.12g, best known %.12g\n",
                 SOKOL_SIGN > 0 ? "cost" : "value", cost, baseline, best);
    sokol_report(feedback, "judgemessage.ru.txt", "%s %.12g, базовое %.12g, лучшее известное %.12g\n",
                 SOKOL_SIGN > 0 ? "стоимость" : "значение", cost, baseline, best);
    return 42;
}

#endif
