#pragma once

#include <fstream>
#include <string>

inline bool isTraced() {
    std::ifstream status("/proc/self/status");
    std::string text;
    std::getline(status, text, '\0');
    return text.find("TracerPid:\t0\n") == std::string::npos;
}
