// Usage: loops [threads|many|endless]
#include <cstdio>
#include <map>
#include <string>
#include <thread>
#include <vector>

int calls = 0;

void count(int step) {
    calls += step > 0 ? 1 : 0; // COUNT
} // COUNTED

int touch() {
    return ++calls;
}

void run(int steps) {
    for (int step = 0; step != steps; ++step)
        count(step);
}

int main(int argc, char** argv) {
    const std::string mode = argc > 1 ? argv[1] : "";
    const std::map<std::string, int> prices{{"a; if b", 7}};
    count(1);         // FIRST
    count(2);         // SECOND
    double value = 9; // THIRD
    for (int step = 0; step < 12; ++step)
        value -= 1.5; // LOOP
    std::vector<std::thread> threads;
    while (mode == "threads" && threads.size() < 4)
        threads.emplace_back(run, 25);
    for (std::thread& thread : threads)
        thread.join();
    if (mode == "many")
        run(2000);
    if (mode == "endless")
        run(-1);
    printf("value=%g\n", value); // PRINT
}
