#include <cstdio>
#include <pthread.h>

long depth(long n) {
    volatile char frame[1000] = {1};
    return n ? depth(n - 1) + frame[0] : 0;
}

int main() {
    pthread_t thread;
    auto work = [](void *) -> void * { std::printf("%ld\n", depth(45000) / 15000); return nullptr; };
    pthread_create(&thread, nullptr, work, nullptr);
    pthread_join(thread, nullptr);
}
