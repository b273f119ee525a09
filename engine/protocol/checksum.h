#pragma once

#include <cstdint>

namespace warplight::agent {

constexpr uint64_t goldenRatio = 0x9e3779b97f4a7c15;

// A term without its last factor, by which a long loop multiplies only the sum.
constexpr uint64_t unscaledTerm(uint64_t word, uint64_t scaledIndex) {
    constexpr int halfBits = 32;
    const uint64_t product = (word ^ scaledIndex) * goldenRatio;
    return product ^ product >> halfBits;
}

// The checksum of a buffer is the sum of these over its words of 8 bytes, of which the last is filled up with zeros.
// A sum does not depend on the order of the GPU's threads. Stored files hold such checksums, so this must not change.
constexpr uint64_t checksumTerm(uint64_t word, uint64_t index) {
    return unscaledTerm(word, index * goldenRatio) * goldenRatio;
}

} // namespace warplight::agent
