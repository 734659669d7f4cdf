/* The conversation with the program. What the validator reads, and so its verdict, depends only
 * on the bytes that the program wrote: not on when it reads the replies, or whether it does. */
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* Replies wait here while the program is not reading. All of a run's replies fit. */
static char replies[1 << 18];
static size_t queued, sent;

static void say(const char *line) {
    size_t size = strlen(line);
    if (size > sizeof replies - queued) return;
    memcpy(replies + queued, line, size);
    queued += size;
}

/* Sends the replies. With `until_input`, it stops when it would block and there is input. */
static void send_replies(int until_input) {
    struct pollfd ends[] = {{STDOUT_FILENO, POLLOUT, 0}, {STDIN_FILENO, POLLIN, 0}};
    while (sent < queued) {
        if (poll(ends, until_input ? 2 : 1, -1) < 0) continue;
        if (!ends[0].revents) return;
        /* A pipe that is ready takes 512 bytes without blocking. */
        size_t size = queued - sent < 512 ? queued - sent : 512;
        ssize_t written = write(STDOUT_FILENO, replies + sent, size);
        sent = written < 0 ? queued : sent + (size_t)written; /* the program may have left */
    }
}

static int next_byte(void) {
    static unsigned char buffer[1 << 16];
    static ssize_t size, used;
    if (used >= size) {
        send_replies(1);
        size = read(STDIN_FILENO, buffer, sizeof buffer);
        used = 0;
        if (size <= 0) return EOF;
    }
    return buffer[used++];
}

static int is_blank(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

/* Reads a line without the blanks around it, and returns its length, or -1 after the last line.
 * A line that would overfill `line` is cut there and not read further. */
static int hear(char *line, int room) {
    int size = 0, byte = next_byte();
    if (byte == EOF) return -1;
    for (int taken = 1; byte != EOF && byte != '\n'; taken++, byte = next_byte()) {
        if (size || !is_blank(byte)) line[size++] = (char)byte;
        if (taken == room) return room;
    }
    while (size && is_blank(line[size - 1])) size--;
    return size;
}
