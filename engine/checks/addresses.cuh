#pragma once

#include "engine/checks/copy_constants.cuh"

// The GPU's side of a question about an address. engine/protocol/checks.h tells the protocol.

HELPER volatile AddressQuestion& addressQuestion() {
    return *reinterpret_cast<AddressQuestion*>(control().addressQuestion);
}

HELPER volatile AddressAnswers& addressAnswers() {
    return *reinterpret_cast<AddressAnswers*>(control().addressAnswers);
}

HELPER volatile AddressRange& answerNumbered(uint32_t index) {
    return reinterpret_cast<AddressAnswers*>(control().addressAnswers)->ranges[index];
}

// Returns whether the launch has had its answer. `first` is how many the caller has looked at before.
HELPER bool findAnswer(uint64_t address, uint32_t& first, AddressUse& use) {
#pragma unroll 1
    for (const uint32_t count = addressAnswers().count; first < count; ++first) {
        const volatile AddressRange& range = answerNumbered(first);
        if (address - range.start < range.length) {
            use = range.use;
            return true;
        }
    }
    return false;
}

// Returns whether it has answered. Rounds are counted in place of time, which goes on while a debugger holds both.
HELPER bool awaitAgent() {
    constexpr uint32_t mostRounds = 250'000;
#pragma unroll 1
    for (uint32_t round = 0; round < mostRounds && addressQuestion().isListening; ++round)
        if (!addressQuestion().isOpen)
            return true;
    return false;
}

// With the lock.
HELPER AddressUse askAgent(uint32_t site, uint64_t address) {
    volatile AddressQuestion& question = addressQuestion();
    volatile AddressAnswers& answers = addressAnswers();
    question.address = address;
    question.wasAsked = 1;
    __threadfence_system();
    question.isOpen = 1;
    const bool isAnswered = awaitAgent();
    __threadfence_system();
    const AddressUse use = isAnswered ? question.answer.use : AddressUse::Unknown;
    if (use == AddressUse::Unknown)
        question.wasUnjudged = 1;
    if (use == AddressUse::Unmapped) {
        tallyOf(site).hasMetUnmapped = 1;
        answers.unmappedCount = answers.unmappedCount + 1;
    } else if (isAnswered && answers.count < sizeof(AddressAnswers::ranges) / sizeof(AddressRange)) {
        volatile AddressRange& range = answerNumbered(answers.count);
        range.start = question.answer.start;
        range.length = question.answer.length;
        range.use = use;
        __threadfence();
        answers.count = answers.count + 1;
    } else {
        question.wasUnjudged = 1;
        answers.hasGivenUp = 1;
    }
    return use;
}

// The kernel's arguments, and the words with which the blocks of a cooperative launch wait for each other.
HELPER bool isOfLaunch(uint64_t address) {
    constexpr uint64_t workspaceSize = 4096;
    uint64_t workspace = 0;
    asm("{ .reg .b32 low, high; mov.u32 low, %%envreg2; mov.u32 high, %%envreg1; mov.b64 %0, {low, high}; }"
        : "=l"(workspace));
    return __isGridConstant(reinterpret_cast<void*>(address)) ||
           (workspace != 0 && address - workspace < workspaceSize);
}

ROUTINE uint32_t warplight_is_unmapped(uint32_t site, uint64_t address) {
    // A wild index in each of a million threads must not make a million questions.
    constexpr uint32_t mostAskedInVain = 32;
    constexpr uint32_t nap = 500;
    if (isOfLaunch(address))
        return false;
    volatile AddressAnswers& answers = addressAnswers();
    auto* lock = const_cast<uint32_t*>(&answers.lock);
    AddressUse use = AddressUse::Unknown;
    uint32_t seen = 0;
    while (!findAnswer(address, seen, use) && !answers.hasGivenUp) {
        if (answers.unmappedCount >= mostAskedInVain && static_cast<volatile Tally&>(tallyOf(site)).hasMetUnmapped)
            return true;
        const bool hasLock = answers.lock == 0 ? atomicCAS(lock, 0, 1) == 0 : false;
        if (!hasLock) {
            __nanosleep(nap);
            continue;
        }
        __threadfence();
        const bool isKnown = findAnswer(address, seen, use);
        if (!isKnown && !answers.hasGivenUp)
            use = askAgent(site, address);
        __threadfence();
        atomicExch(lock, 0);
        break;
    }
    return use == AddressUse::Unmapped;
}
