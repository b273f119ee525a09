// A program, and a library for Python. Usage: worker NUMBER [crash|linger|fork]
#include <cstdio>
#include <cstdlib>
#include <string>
#include <sys/wait.h>
#include <unistd.h>

extern "C" int work(int number) {
    const int twice = 2 * number; // WORK
    printf("worked %d\n", twice); // PRINT
    fflush(stdout);
    return twice;
}

int main(int count, char** arguments) {
    const std::string mode = count > 2 ? arguments[2] : ""; // MAIN
    if (mode == "fork" && fork() != 0)
        return wait(nullptr) < 0;
    work(atoi(arguments[1]));
    if (mode == "crash")
        abort();
    while (mode == "linger")
        pause(); // LINGER
}
