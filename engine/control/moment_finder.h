#pragma once

#include "engine/api/past_index.h"
#include "engine/api/requests.h"

// The first stop in a launch is in code that has counted nothing. Its place in a thread's record is found by what the
// debugger shows there: the lines of the call stack, and the values of the locals.
namespace warplight {

struct Moment {
    struct Call {
        Place place;
        QList<Variable> locals;
    };

    QList<Call> calls; // Those in the user's code, from the innermost outwards.
    bool isAtStartOfLine = false;
};

struct MomentMatch {
    qint64 statement = PastIndex::none; // The first that fits best.
    qint64 equals = 0;                  // How many fit as well, itself included.
    QStringList differing;              // The variables that have other values there.
};

MomentMatch findMoment(const PastIndex& index, const Moment& moment);
// For a thread that is known to have begun so many statements.
qint64 currentStatement(const PastIndex& index, qint64 begun, const Moment& moment);

} // namespace warplight
