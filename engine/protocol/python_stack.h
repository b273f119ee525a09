#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

// Reads a thread's stack out of CPython's own structures, which needs neither its lock nor its debug information.
// The agent does that inside the process, and the engine through the debugger.
namespace warplight::python {

// Where one release keeps its fields on x86-64.
struct Layout {
    int minorVersion;
    // In the runtime and in an interpreter. From 3.13 on these differ between builds, and the runtime has them here.
    uint64_t interpreter;
    uint64_t threads;
    // In a thread's state. Some releases have the innermost frame in a structure on the C stack.
    uint64_t threadId;
    uint64_t frame;
    std::optional<uint64_t> frameOnStack;
    // In a frame.
    uint64_t caller;
    uint64_t code;
    uint64_t instruction;
    // In a code object.
    uint64_t instructions;
    uint64_t file;
    uint64_t name;
    uint64_t firstLine;
    uint64_t lines;
    // Where the characters of a string begin.
    uint64_t asciiText;
    uint64_t otherText;
};

constexpr std::array<Layout, 5> layouts{{
    {10, 40, 8, 176, 24, std::nullopt, 24, 32, 96, 0, 104, 112, 40, 120, 48, 72},
    {11, 48, 16, 152, 56, 8, 48, 32, 56, 184, 112, 120, 72, 136, 48, 72},
    {12, 48, 72, 136, 56, 0, 8, 0, 56, 192, 112, 120, 68, 136, 40, 56},
    {13, 40, 72, 152, 72, std::nullopt, 8, 0, 56, 200, 112, 120, 68, 136, 40, 56},
    {14, 40, 72, 152, 72, std::nullopt, 8, 0, 56, 208, 112, 120, 68, 136, 40, 56},
}};

constexpr size_t mostFrames = 200;

struct Position {
    uint64_t code;
    int64_t offset; // In bytes of its instructions.
    uint64_t frame = 0;
};

struct Source {
    std::string file;
    std::string function;
    int line = 0;
};

// Sums of lines wrap round, since the memory may be damaged.
// 3.10 has pairs: the bytes that a line covers, and the step from the line before.
inline int lineInPairs(const std::string& table, int line, int64_t offset) {
    constexpr int8_t noLine = -128;
    for (size_t at = 0; at + 1 < table.size() && offset >= 0; at += 2) {
        if (const auto step = int8_t(table[at + 1]); step != noLine)
            line = int(uint32_t(line) + uint32_t(step));
        offset -= uint8_t(table[at]);
    }
    return line;
}

// Later releases have entries whose first byte alone has its top bit set. It gives a form, and a count of instructions.
inline int lineInEntries(const std::string& table, int line, int64_t offset) {
    enum Form { SameLine = 10, NextLine = 11, LineAfterNext = 12, WithoutColumns = 13, Long = 14 };
    constexpr int instructionSize = 2;
    constexpr int digitBits = 6;
    for (size_t at = 0; at < table.size() && offset >= 0; ++at) {
        const auto first = uint8_t(table[at]);
        if (first < 0x80)
            continue;
        const int form = first >> 3 & 15;
        if (form == NextLine || form == LineAfterNext)
            line = int(uint32_t(line) + uint32_t(form - SameLine));
        if (form == WithoutColumns || form == Long) {
            uint32_t number = 0;
            for (size_t digit = 0; digit < 4 && at + 1 + digit < table.size(); ++digit) {
                const auto byte = uint8_t(table[at + 1 + digit]);
                number |= uint32_t(byte & 63) << (digitBits * digit);
                if (byte < 64)
                    break;
            }
            line = int(uint32_t(line) + (number & 1 ? -(number >> 1) : number >> 1));
        }
        offset -= int64_t((first & 7) + 1) * instructionSize;
    }
    return line;
}

// The start of a str, as UTF-8. `read` is called as read(address, destination, size), and leaves the destination alone
// if it cannot.
template <typename Read>
std::string textAt(uint64_t string, const Layout& layout, const Read& read) {
    constexpr uint64_t lengthAt = 16;
    constexpr uint64_t flagsAt = 32;
    constexpr uint8_t isCompact = 1 << 5;
    constexpr uint8_t isAscii = 1 << 6;
    constexpr uint64_t longest = 4096;
    uint8_t flags = 0;
    uint64_t length = 0;
    read(string + flagsAt, &flags, sizeof flags);
    read(string + lengthAt, &length, sizeof length);
    const uint64_t width = flags >> 2 & 7;
    if (!(flags & isCompact) || width > sizeof(char32_t))
        return {};
    const uint64_t start = string + (flags & isAscii ? layout.asciiText : layout.otherText);
    std::u32string letters(std::min(length, longest), 0);
    for (size_t index = 0; index < letters.size(); ++index) {
        read(start + index * width, &letters[index], width);
        // Python keeps the bytes of a name that is not UTF-8 as halves of surrogate pairs.
        if (letters[index] > 0x10ffff || (letters[index] >= 0xd800 && letters[index] < 0xe000))
            letters[index] = 0xfffd;
    }
    return std::filesystem::path(letters).native();
}

template <typename Read>
class Reader {
public:
    // Nothing for a release that is not known, or a build without the global lock.
    static std::optional<Reader> of(int minorVersion, uint64_t runtime, const Read& read) {
        constexpr uint64_t isFreeThreadedAt = 16;
        for (const Layout& layout : layouts) {
            const Reader reader(layout, runtime, read);
            if (layout.minorVersion == minorVersion && (minorVersion < 13 || !reader.word(runtime + isFreeThreadedAt)))
                return reader;
        }
        return std::nullopt;
    }

    // The state of the thread with this pthread_t, or 0.
    uint64_t stateOf(uint64_t thread) const {
        constexpr uint64_t next = 8;
        constexpr int mostThreads = 4096;
        const bool isListed = layout_->minorVersion >= 13;
        const auto offsetOf = [&](uint64_t field) { return isListed ? word(runtime_ + field) : field; };
        uint64_t state = word(word(runtime_ + offsetOf(layout_->interpreter)) + offsetOf(layout_->threads));
        for (int seen = 0; state != 0 && seen < mostThreads; ++seen) {
            if (word(state + layout_->threadId) == thread)
                return state;
            state = word(state + next);
        }
        return 0;
    }

    // 0 if the thread runs no Python.
    uint64_t innermostFrameOf(uint64_t state) const {
        const uint64_t frame = state ? word(state + layout_->frame) : 0;
        return frame && layout_->frameOnStack ? word(frame + layout_->frameOnStack.value_or(0)) : frame;
    }

    // Innermost first.
    void positionsOf(uint64_t state, std::vector<Position>& positions) const {
        const uint64_t ownerAt = layout_->minorVersion >= 14 ? 74 : 70;
        // Owners from this number on are the interpreter's own C code.
        constexpr uint8_t ownedByC = 3;
        // From 3.14 on, the low bits of the pointer say how it is counted.
        constexpr uint64_t tagBits = 3;
        positions.clear();
        uint64_t frame = innermostFrameOf(state);
        for (size_t seen = 0; frame != 0 && seen < 2 * mostFrames && positions.size() < mostFrames; ++seen) {
            const uint64_t code = word(frame + layout_->code) & ~tagBits;
            if (layout_->minorVersion == 10)
                positions.push_back({code, 2 * int64_t(value<int32_t>(frame + layout_->instruction)), frame});
            else if (layout_->minorVersion == 11 || value<uint8_t>(frame + ownerAt) < ownedByC)
                positions.push_back(
                    {code, int64_t(word(frame + layout_->instruction) - code - layout_->instructions), frame});
            frame = word(frame + layout_->caller);
        }
    }

    // Differs if other code has come to lie at the same address, and is quicker to get than the source.
    uint64_t fingerprintOf(uint64_t code) const {
        constexpr uint64_t hashAt = 24;
        constexpr uint64_t prime = 0x100000001b3;
        const uint64_t file = word(code + layout_->file);
        uint64_t fingerprint = value<uint32_t>(code + layout_->firstLine);
        for (const uint64_t part : {file, word(file + hashAt), word(code + layout_->name), word(code + layout_->lines)})
            fingerprint = fingerprint * prime ^ part;
        return fingerprint;
    }

    Source sourceOf(const Position& position) const {
        constexpr uint64_t bytesAt = 32;
        constexpr uint64_t largestTable = 1 << 20;
        Source source{text(word(position.code + layout_->file)), text(word(position.code + layout_->name))};
        const uint64_t lines = word(position.code + layout_->lines);
        if (word(lines + lengthAt) > largestTable)
            return source;
        std::string table(word(lines + lengthAt), 0);
        read_(lines + bytesAt, table.data(), table.size());
        const int first = value<int32_t>(position.code + layout_->firstLine);
        source.line = (layout_->minorVersion == 10 ? lineInPairs : lineInEntries)(table, first, position.offset);
        return source;
    }

private:
    static constexpr uint64_t lengthAt = 16;

    Reader(const Layout& layout, uint64_t runtime, Read read)
        : layout_(&layout), runtime_(runtime), read_(std::move(read)) {}

    template <typename T>
    T value(uint64_t address) const {
        T found{};
        read_(address, &found, sizeof found);
        return found;
    }
    uint64_t word(uint64_t address) const { return value<uint64_t>(address); }

    std::string text(uint64_t string) const { return textAt(string, *layout_, read_); }

    const Layout* layout_;
    uint64_t runtime_;
    Read read_;
};

} // namespace warplight::python
