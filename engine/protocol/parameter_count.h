#pragma once

#include <cstdlib>
#include <cxxabi.h>
#include <memory>
#include <optional>
#include <string>

namespace warplight::agent {

// How many parameters a function's symbol declares. Nothing for a name of C's, or one that cannot be read for sure.
inline std::optional<size_t> parameterCountIn(const std::string& symbol) {
    if (!symbol.starts_with("_Z"))
        return std::nullopt;
    const std::unique_ptr<char, decltype(&free)> text(abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr),
                                                      free);
    const std::string_view signature = text ? text.get() : "";
    if (!signature.ends_with(')'))
        return std::nullopt;
    if (signature.ends_with("()"))
        return 0;
    constexpr std::string_view opening = "(<[{";
    constexpr std::string_view closing = ")>]}";
    std::string awaited;
    size_t count = 1;
    for (auto letter = signature.rbegin(); letter != signature.rend(); ++letter) {
        if (const size_t kind = closing.find(*letter); kind != std::string_view::npos) {
            awaited += opening[kind];
        } else if (*letter == awaited.back()) {
            awaited.pop_back();
        } else if (opening.find(*letter) != std::string_view::npos) {
            return std::nullopt; // An operator within a type, which looks like a bracket.
        } else if (*letter == ',' && awaited.size() == 1) {
            ++count;
        }
        if (awaited.empty())
            return count;
    }
    return std::nullopt;
}

} // namespace warplight::agent
