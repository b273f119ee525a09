// Runs a command behind a distant, narrow link. Usage: slow_link ROUND_TRIP_MS MEGABYTES_A_SECOND COMMAND...
#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <cstdlib>
#include <deque>
#include <string>
#include <thread>
#include <unistd.h>

using Clock = std::chrono::steady_clock;

static void relay(int from, int to, std::chrono::microseconds delay, double bytesPerMicrosecond) {
    std::mutex lock;
    std::condition_variable arrived;
    std::deque<std::pair<Clock::time_point, std::string>> inFlight;
    std::thread reader([&] {
        char bytes[1 << 16];
        Clock::time_point free;
        for (ssize_t count = 1; count > 0; arrived.notify_one()) {
            count = std::max<ssize_t>(0, read(from, bytes, sizeof bytes));
            free = std::max(free, Clock::now()) + std::chrono::microseconds(long(double(count) / bytesPerMicrosecond));
            const std::lock_guard locked(lock);
            inFlight.emplace_back(free + delay, std::string(bytes, size_t(count)));
        }
    });
    while (true) {
        std::unique_lock locked(lock);
        arrived.wait(locked, [&] { return !inFlight.empty(); });
        const auto [due, bytes] = inFlight.front();
        inFlight.pop_front();
        locked.unlock();
        std::this_thread::sleep_until(due);
        if (bytes.empty() || write(to, bytes.data(), bytes.size()) < 0)
            break;
    }
    close(to);
    reader.join();
}

int main(int, char** argv) {
    int there[2];
    int back[2];
    if (pipe(there) != 0 || pipe(back) != 0)
        return 1;
    if (fork() == 0) {
        dup2(there[0], STDIN_FILENO);
        dup2(back[1], STDOUT_FILENO);
        for (const int end : {there[0], there[1], back[0], back[1]})
            close(end);
        return execvp(argv[3], argv + 3);
    }
    close(there[0]);
    close(back[1]);
    const std::chrono::microseconds delay(500 * atol(argv[1]));
    std::thread(relay, STDIN_FILENO, there[1], delay, atof(argv[2])).detach();
    relay(back[0], STDOUT_FILENO, delay, atof(argv[2]));
    _exit(0);
}
