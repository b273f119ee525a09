#include "engine/loader/chunks.h"

#include <algorithm>
#include <fstream>
#include <future>
#include <vector>
#include <zstd.h>

namespace warplight::loader {
namespace {

using agent::chunkSize;

// `ends` has, for each region, how many bytes it and those before it have.
void unpackEvery(size_t stride, size_t first, const agent::LoaderPlan& plan, const std::vector<uint64_t>& ends,
                 const PieceTaker& take) {
    std::ifstream file(&plan.texts.items[plan.filePath], std::ios::binary);
    std::vector<char> frame(ZSTD_compressBound(chunkSize));
    std::vector<char> bytes(chunkSize);
    for (size_t index = first; index < plan.chunks.size(); index += stride) {
        const agent::PlannedChunk& chunk = plan.chunks.items[index];
        const uint64_t begin = index * chunkSize;
        const uint64_t end = std::min(begin + chunkSize, ends.back());
        const size_t stored = std::min(chunk.size, frame.size());
        file.seekg(std::streamoff(chunk.offset)).read(frame.data(), std::streamsize(stored));
        const size_t made = ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), stored);
        if (!file || made != end - begin)
            throw Obstacle(LoaderState::Damaged, index);
        for (uint64_t at = begin; at < end;) {
            const auto region = size_t(std::ranges::upper_bound(ends, at) - ends.begin());
            const uint64_t size = std::min(end, ends[region]) - at;
            const uint64_t regionBegin = ends[region] - plan.regions.items[region].size;
            take(region, at - regionBegin, std::span(bytes).subspan(at - begin, size));
            at += size;
        }
    }
}

} // namespace

void unpackChunks(const agent::LoaderPlan& plan, const PieceTaker& take) {
    // Each new thread halts the process under a debugger, so a small file gets none.
    constexpr size_t mostThreads = 6;
    constexpr size_t chunksForThread = 16;
    std::vector<uint64_t> ends;
    for (const agent::PlannedRegion& region : plan.regions)
        ends.push_back((ends.empty() ? 0 : ends.back()) + region.size);
    const size_t threads = std::min(plan.chunks.size() / chunksForThread + 1, mostThreads);
    std::vector<std::future<void>> others;
    for (size_t first = 1; first < threads; ++first)
        others.push_back(std::async(std::launch::async, [&, first] { unpackEvery(threads, first, plan, ends, take); }));
    unpackEvery(threads, 0, plan, ends, take);
    for (std::future<void>& other : others)
        other.get();
}

} // namespace warplight::loader
