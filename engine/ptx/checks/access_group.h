#pragma once

#include "engine/protocol/checks.h"
#include "engine/ptx/checks/check_writer.h"
#include "engine/ptx/ir/module.h"

#include <QHash>
#include <set>

namespace warplight::ptx {

// The accesses of one size through one register, under one guard.
struct Span {
    QByteArray base;
    QByteArray guard;
    int size = 0;
    const Extent* extent = nullptr; // Null where the variable is not known.
    std::optional<int> bounds;      // The number of those that it is likely to lie in.
    std::set<qint64> offsets;

    qint64 first() const { return *offsets.begin(); }
    qint64 width() const { return *offsets.rbegin() - first() + size; }
};

// Statements whose accesses are all tested at the start of the first. fast_paths.cpp finds them.
struct AccessGroup {
    qsizetype first = -1; // -1 while it is empty.
    qsizetype last = -1;
    int tests = 0;
    QList<Span> spans;
    std::set<qsizetype> steps; // The instructions that the tests need.
    QHash<QByteArray, qsizetype> writtenAt;
    QSet<QByteArray> writtenInIf; // By one that has ended, so these may not have been written at all.
};

// Whether the map of memory can say that an access is good. Unlike bounds, it does not say what has been written.
inline bool mapSuffices(const CheckWriter& writer) {
    return !writer.wants(agent::InitCheck);
}

// Code that leaves %wl_holds true if all accesses of the group are good.
QByteArray testOf(const AccessGroup& group, CheckWriter& writer);

// For a kernel's registers: the pointer among its arguments that each seems to be computed from. It is only a guess.
QHash<QByteArray, agent::ArgumentPointer> argumentPointersOf(const Function& kernel);

} // namespace warplight::ptx
