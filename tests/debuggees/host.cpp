// Host code with one behaviour a mode. Usage: host MODE [ARG...]
#include <cassert>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <string>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

struct Point {
    int x;
    float y;
};

int counter = 0;

template <typename T>
T twice(T value) {
    T doubled = value + value; // TWICE
    return doubled;
}

int tour() {
    std::vector<int> squares{0, 1, 4};
    std::map<std::string, int> ages{{"ada", 36}};
    Point point{3, 1.5F};
    int total = twice(point.x); // CALL
    point.y = twice(point.y);   // SECOND
    for (int i = 0; i < 5; ++i)
        counter += i;                      // LOOP
    printf("total=%d\n", total + counter); // PRINT
    return 3;
}

void inChild() {
    _exit(0);
}

int main(int argc, char** argv) {
    const std::string mode = argv[1]; // FIRST
    if (mode == "tour")
        return tour();
    if (mode == "echo") {
        for (int i = 2; i < argc; ++i)
            printf("[%s]", argv[i]);
        char line[100] = "";
        printf("{%s}<%s>", getenv("GREETING"), fgets(line, sizeof line, stdin) ? line : "EOF");
    }
    if (mode == "flood") {
        static char buffer[1 << 16]; // A write for each line would take too long on a busy machine.
        setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
        const std::string line = std::string(99, 'x') + '\n';
        for (int i = 0; i < 1000000; ++i)
            fputs(line.c_str(), stdout);
        puts("*stopped,reason=\"exited-normally\"\n1^done");
        fflush(stdout);
    }
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    while (mode == "spin") {
        usleep(1000);
        ++counter; // SPIN
    }
    if (mode == "guarded")
        prctl(PR_SET_DUMPABLE, 0);
    for (int count = mode == "crowd" ? atoi(argv[2]) : 0; count > 0; --count)
        if (fork() == 0)
            _exit(prctl(PR_SET_PDEATHSIG, SIGKILL) + pause());
    if (mode == "zombie" && fork() == 0)
        _exit(0);
    if (mode == "guarded" || mode == "crowd" || mode == "zombie")
        puts("ready"), fflush(stdout), pause();
    if (mode == "fork" && fork() == 0)
        inChild();
    wait(nullptr);
    if (mode == "crash")
        *static_cast<volatile int*>(nullptr) = argc; // CRASH
    assert(mode != "assert");                        // ASSERT
}
