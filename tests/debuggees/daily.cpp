// Ordinary C++, as people write it around their kernels. Usage: daily MODE
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

struct Shape {
    int corners = 3;
};

struct Mesh : Shape {
    std::vector<float> temp{0.1F, 0.2F, 0.4F};
    float tolerance = 0.1F;
    double width = 0.3;
};

float total(std::span<const float> values, const std::string& label) {
    float sum = 0; // TOTAL
    for (const float value : values)
        sum += value;
    return label.empty() ? 0 : sum;
}

int work() {
    auto mesh = std::make_shared<Mesh>();
    std::map<std::string, int> ages{{"ada", 36}, {"alan", 41}};
    std::unordered_map<int, std::vector<int>> rows{{7, {1, 2, 3}}};
    const std::function<int(int)> square = [](int side) {
        const int area = side * side; // CALLBACK
        return area;
    };
    int steps = 1;                             // READY
    const float heat = total(mesh->temp, "x"); // CALL
    steps += square(4);                        // INDIRECT
    mesh->temp.push_back(heat);                // LIBRARY
    steps += 100;                              // SKIPPED
    for (int i = 0; i < 3; ++i)
        ages["ada"] += rows[7][i]; // LOOP
    printf("steps=%d\n", steps);   // PRINT
    return 0;
}

struct Tagged {
    virtual ~Tagged() = default;
    int tag = 5;
};

struct BadMesh : Tagged, std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Wordy : std::exception {
    const char* what() const noexcept override { return "in its own words"; }
};

void fail(const std::string& how) {
    if (how == "number")
        throw 42; // NUMBER
    if (how == "wordy")
        throw Wordy(); // WORDY
    if (how == "range")
        printf("%d\n", std::vector<int>(2).at(5)); // RANGE
    throw BadMesh("the mesh has a hole");          // THROW
}

void idle() {
    std::this_thread::sleep_for(std::chrono::hours(1)); // IDLE
}

void crowd() {
    for (int i = 0; i < 3; ++i)
        std::thread(idle).detach();
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    puts("ready"); // CROWDED
}

int main(int, char** argv) {
    const std::string mode = argv[1]; // FIRST
    if (mode == "work")
        return work();
    if (mode == "crowd") {
        crowd();
        return 0;
    }
    try {
        fail("");
    } catch (const std::exception&) {
        if (mode == "caught")
            return 0;
        if (mode == "nested")
            throw std::logic_error("while handling another"); // NESTED
        if (mode == "again")
            throw; // AGAIN
    }
    if (mode == "terminate")
        std::terminate();
    fail(mode);
}
