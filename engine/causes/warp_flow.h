#pragma once

#include "engine/causes/thread_flow.h"

namespace warplight {

// One value in the traces of some neighbouring threads.
struct FlowValue {
    int lane = 0; // Among the traced threads.
    int event = ThreadFlow::none;
    Element element = Element::I32; // As whoever uses it reads it.
    QString name;
    int declarationLine = 0; // Of that name.
};

// Something that a line has computed its value from.
struct LineInput {
    enum class Kind { Value, Memory, Argument, Index, Unknown };

    Kind kind = Kind::Value;
    FlowValue value;
    double deviation = 0; // From the other threads. 0 if it is in line with them.
    bool isNotFinite = false;
    bool isFarLargest = false; // Among the line's inputs, and it has made the result so large.
    int rank = 0;              // Decides where nothing deviates.
};

struct LineFlow {
    QList<LineInput> inputs; // The one that is most worth following comes first.
    QString oddity;
};

// Reads the traces of one replay as lines of the source, and compares each thread with the others.
class WarpFlow {
public:
    struct Lane {
        std::vector<agent::FlowRow> rows;
        bool hasFailed = false;
    };
    struct Variable {
        QString name;
        bool isUnsigned = false;
        int line = 0;
    };
    struct Surroundings {
        // The variable that is in a register where an instruction uses it. It has no name if there is none.
        std::function<Variable(const ptx::Site&, const QByteArray&)> variableIn;
        std::function<bool(quint64 address)> isInBuffer;
    };

    WarpFlow(QList<ptx::FlowSite> sites, QList<Lane> lanes, Surroundings surroundings)
        : sites_(std::move(sites)), lanes_(std::move(lanes)), surroundings_(std::move(surroundings)) {}
    Q_DISABLE_COPY_MOVE(WarpFlow)

    const ThreadFlow& lane(int index);
    bool hasFailed(int index) const { return lanes_.at(index).hasFailed; }
    QString textOf(const FlowValue& value);
    // "table[12]", or empty if the pointer has no name.
    QString nameOfCell(const FlowValue& access);
    // What is worth following at a thread's failure or finding on this line. Its event is none if nothing is.
    FlowValue failureIn(int index, const Place& place, bool isAboutNumbers);
    // The events that store to the address, in their order.
    QList<int> storesTo(int index, quint64 address);
    LineFlow lineOf(const FlowValue& result);

private:
    FlowValue inputOf(const FlowValue& user, qsizetype input);
    FlowValue pastMoves(FlowValue value);
    FlowValue sourceOfShuffle(const FlowValue& shuffled);
    double numberOf(const FlowValue& value);
    double deviationOf(const FlowValue& value);
    std::optional<LineInput::Kind> kindAsInput(const FlowValue& value, const FlowValue& result);
    LineInput weighed(LineInput::Kind kind, const FlowValue& value);
    void markFarLargest(QList<LineInput>& inputs, const FlowValue& result);
    QString variableAt(const FlowValue& address);
    // Empty unless all are known.
    QList<qint64> signedOperandsOf(const FlowValue& value);
    QString underflowIn(const FlowValue& value);
    QString overflowIn(const FlowValue& value);
    QString oddityIn(const FlowValue& value, const FlowValue& result);
    bool isPointer(const FlowValue& value);

    QList<ptx::FlowSite> sites_;
    QList<Lane> lanes_;
    Surroundings surroundings_;
    std::map<int, ThreadFlow> flows_;
};

} // namespace warplight
