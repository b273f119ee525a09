#pragma once

#include "engine/protocol/mailbox.h"
#include "engine/protocol/shared_memory.h"

#include <algorithm>
#include <bitset>
#include <cstdio>
#include <cstdlib>
#include <cuda.h>
#include <fcntl.h>
#include <random>
#include <vector>

// Makes right programs of many streams and events from seeds, and runs each as it is and without one of its waits.
// What is in order is worked out here from sets of ancestors, and so not in the way that the agent does it.
namespace random_streams {

constexpr int streamCount = 6; // The legacy default stream, two that block, and three that do not.
constexpr int lastBlocking = 2;
constexpr int sliceCount = 12; // Four in each buffer.
constexpr int slicesOfABuffer = 4;
constexpr size_t sliceBytes = 1024;
constexpr int operationCount = 24;

struct Step {
    enum class Kind { Fill, Copy, Kernel, Record, StreamWait, EventSync, StreamSync };

    Kind kind = Kind::Fill;
    int stream = 0;
    int target = 0; // A slice that is written, or an event.
    int source = -1;
};

using Ancestors = std::bitset<operationCount>;

// Follows a program step by step.
class Model {
public:
    // Those that the step would race with.
    Ancestors racesOf(const Step& step) const {
        Ancestors races;
        for (size_t index = 0; index < work_.size(); ++index) {
            const Step& other = work_[index];
            races[index] = other.target == step.target || other.target == step.source || other.source == step.target;
        }
        return races & ~before(step.stream);
    }

    const Step& work(size_t index) const { return work_[index]; }

    // Returns whether it races.
    bool take(const Step& step) {
        using enum Step::Kind;
        const bool isWork = step.kind == Fill || step.kind == Copy || step.kind == Kernel;
        const bool races = isWork && racesOf(step).any();
        if (step.kind == EventSync) {
            host_ |= events_.at(step.target);
            return false;
        }
        Ancestors& own = streams_.at(step.stream);
        own = before(step.stream);
        if (isWork) {
            own.set(work_.size());
            work_.push_back(step);
        }
        if (step.kind == Record)
            events_.at(step.target) = own;
        if (step.kind == StreamWait)
            own |= events_.at(step.target);
        if (step.kind == StreamSync)
            host_ |= own;
        return races;
    }

private:
    Ancestors before(int stream) const {
        Ancestors all = streams_.at(stream) | host_;
        for (int other = 0; other <= lastBlocking && stream <= lastBlocking; ++other)
            if (stream == 0 || other == 0)
                all |= streams_.at(other);
        return all;
    }

    std::vector<Step> work_;
    std::array<Ancestors, streamCount> streams_;
    std::array<Ancestors, operationCount> events_; // One is recorded after each piece of work.
    Ancestors host_;
};

inline std::vector<Step> rightProgram(std::mt19937& random, bool hasKernels) {
    using enum Step::Kind;
    const auto below = [&random](int count) { return int(random() % unsigned(count)); };
    std::vector<Step> steps;
    Model model;
    const auto add = [&](const Step& step) {
        steps.push_back(step);
        model.take(step);
    };
    for (int operation = 0; operation < operationCount; ++operation) {
        Step work{Step::Kind(below(hasKernels ? 3 : 2)), below(streamCount), below(sliceCount)};
        if (work.kind != Fill)
            work.source = (work.target + 1 + below(sliceCount - 1)) % sliceCount;
        for (int earlier = operation - 1; earlier >= 0; --earlier) {
            if (!model.racesOf(work)[size_t(earlier)])
                continue;
            const int way = below(8);
            if (way == 0)
                add({StreamSync, model.work(size_t(earlier)).stream});
            else
                add({way == 1 ? EventSync : StreamWait, work.stream, earlier});
        }
        add(work);
        add({Record, work.stream, operation});
    }
    return steps;
}

// Empty if the program is right without any one of its waits.
inline std::vector<Step> withoutAWait(const std::vector<Step>& right, std::mt19937& random) {
    const size_t first = random() % right.size();
    for (size_t tried = 0; tried < right.size(); ++tried) {
        const size_t index = (first + tried) % right.size();
        if (right[index].kind < Step::Kind::StreamWait)
            continue;
        std::vector<Step> wrong = right;
        wrong.erase(wrong.begin() + ptrdiff_t(index));
        Model model;
        for (const Step& step : wrong)
            if (model.take(step))
                return wrong;
    }
    return {};
}

// Copies a slice. It is given whole buffers, so that its pointers do not tell which part it touches.
using Kernel = void (*)(CUdeviceptr to, int toSlice, CUdeviceptr from, int fromSlice, CUstream stream);

class Runner {
public:
    explicit Runner(Kernel kernel) : kernel_(kernel) {
        for (int index = 1; index < streamCount; ++index)
            cuStreamCreate(&streams_.at(index), index <= lastBlocking ? 0 : CU_STREAM_NON_BLOCKING);
        for (CUevent& event : events_)
            cuEventCreate(&event, CU_EVENT_DISABLE_TIMING);
        for (CUdeviceptr& buffer : buffers_) {
            cuMemAlloc(&buffer, slicesOfABuffer * sliceBytes);
            cuMemsetD8Async(buffer, 2, slicesOfABuffer * sliceBytes, nullptr);
        }
        cuCtxSynchronize();
    }

    // Equal findings are merged, so each program runs on a stack of its own, which spells its number.
    [[gnu::noinline]] void runAs(unsigned number, const std::vector<Step>& steps) {
        if (number == 0)
            run(steps);
        else if (number % 2 == 0)
            runAfterZero(number / 2, steps);
        else
            runAs(number / 2, steps);
        asm volatile("");
    }

private:
    [[gnu::noinline]] void runAfterZero(unsigned number, const std::vector<Step>& steps) {
        runAs(number, steps);
        asm volatile("");
    }

    CUdeviceptr bufferOf(int slice) const { return buffers_.at(slice / slicesOfABuffer); }
    CUdeviceptr addressOf(int slice) const { return bufferOf(slice) + slice % slicesOfABuffer * sliceBytes; }

    void run(const std::vector<Step>& steps) {
        using enum Step::Kind;
        for (const auto& [kind, number, target, source] : steps) {
            CUstream stream = streams_.at(number);
            if (kind == Fill)
                cuMemsetD8Async(addressOf(target), 3, sliceBytes, stream);
            else if (kind == Copy)
                cuMemcpyDtoDAsync(addressOf(target), addressOf(source), sliceBytes, stream);
            else if (kind == Kernel)
                kernel_(bufferOf(target), target % slicesOfABuffer, bufferOf(source), source % slicesOfABuffer, stream);
            else if (kind == Record)
                cuEventRecord(events_.at(target), stream);
            else if (kind == StreamWait)
                cuStreamWaitEvent(stream, events_.at(target), 0);
            else if (kind == EventSync)
                cuEventSynchronize(events_.at(target));
            else
                cuStreamSynchronize(stream);
        }
        cuCtxSynchronize();
    }

    random_streams::Kernel kernel_;
    std::array<CUstream, streamCount> streams_{};
    std::array<CUevent, operationCount> events_{};
    std::array<CUdeviceptr, sliceCount / slicesOfABuffer> buffers_{};
};

// Reads the agent's journal, to tell which program has made a finding. `kernel` may be null.
inline void runPrograms(unsigned count, Kernel kernel) {
    using namespace warplight::agent;
    const OperationJournal& journal = mapShared<Shared>(open(getenv(mailboxVariable), O_RDWR))->journal.operations;
    Runner runner(kernel);
    unsigned found = 0;
    unsigned falselyFound = 0;
    unsigned made = 0;
    for (unsigned seed = 1; made < count; ++seed) {
        std::mt19937 random(seed);
        const std::vector<Step> right = rightProgram(random, kernel != nullptr);
        const std::vector<Step> wrong = withoutAWait(right, random);
        if (wrong.empty())
            continue;
        ++made;
        const uint32_t before = journal.findingCount;
        runner.runAs(2 * made, right);
        const uint32_t between = journal.findingCount;
        runner.runAs(2 * made + 1, wrong);
        const auto isProven = [](const OperationFinding& finding) { return !finding.isNote; };
        falselyFound += between != before ? 1 : 0;
        found += std::any_of(&journal.findings[between], &journal.findings[journal.findingCount], isProven) ? 1 : 0;
    }
    printf("%u of %u races found, %u right programs blamed\n", found, count, falselyFound);
}

} // namespace random_streams
