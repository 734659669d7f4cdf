// Works until a budget is spent, by the clock that is named, and prints the processor time.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

const char *way;

double now(void) {
    struct timeval date;
    struct timespec time;
    if (!strcmp(way, "gettimeofday")) return gettimeofday(&date, 0), date.tv_sec + date.tv_usec / 1e6;
    return clock_gettime(CLOCK_MONOTONIC, &time), time.tv_sec + time.tv_nsec / 1e9;
}

int main(int count, char **words) {
    way = words[1];
    double budget = atof(words[2]), start = now(), before = clock();
    if (!strcmp(way, "sleeps")) return usleep(budget * 1e6), printf("%f\n", (now() - start) / budget), 0;
    while (now() - start < budget) {}
    printf("%f\n", (clock() - before) / CLOCKS_PER_SEC / budget);
}
