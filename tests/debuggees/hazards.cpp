// Programs that a debugger can harm, or that can harm it. Usage: hazards MODE
#include <csignal>
#include <cstdio>
#include <map>
#include <string>
#include <sys/prctl.h>
#include <thread>
#include <unistd.h>

namespace {

volatile sig_atomic_t handled = 0;

// Takes its signals with sigwait, as many servers do.
void serve() {
    sigset_t signals;
    sigfillset(&signals);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::thread([] {
        while (true)
            usleep(1000); // WORK
    }).detach();
    puts("ready");
    fflush(stdout);
    int number = 0;
    sigwait(&signals, &number);
    printf("wrong: signal %d\n", number);
}

void signalItself() {
    for (const int number : {SIGRTMIN + 2, SIGUSR1, SIGHUP}) {
        signal(number, [](int) { handled = handled + 1; });
        raise(number);
    }
    printf("handled %d\n", int(handled));
}

// A stray write has made a node its own child.
void damageMap() {
    const int sound = 255;
    const int numbers[4] = {10, 11, 12, 13};
    const int* first = numbers;
    std::map<int, int> table{{1, 1}, {2, 2}, {3, 3}};
    void** root = reinterpret_cast<void***>(&table)[2];
    root[2] = root;
    root[3] = root;
    _exit(sound - 245 - *first); // DAMAGED
}

void count() {
    for (volatile long round = 0;;)
        round = round + 1; // COUNT
}

int descend(int depth) {
    if (depth == 0)
        return 0; // BOTTOM
    return descend(depth - 1) + 1;
}

// The debugger is then in the middle of an event of another thread.
void endAbruptly() {
    std::thread(count).detach();
    usleep(20000);
    _exit(11);
}

} // namespace

int main(int, char** argv) {
    const std::string mode = argv[1];
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    if (mode == "serve")
        serve();
    if (mode == "signals")
        signalItself();
    if (mode == "cyclic")
        damageMap();
    if (mode == "count")
        count();
    if (mode == "abrupt")
        endAbruptly();
    if (mode == "deep")
        descend(300);
}
