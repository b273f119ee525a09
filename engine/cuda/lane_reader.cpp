#include "engine/cuda/lane_reader.h"

#include "engine/api/text.h"
#include "engine/expression/device_names.h"
#include "engine/gdb/explain.h"
#include "engine/gdb/frames.h"
#include "engine/gdb/prose.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <algorithm>

namespace warplight {

Lanes LaneReader::read(const LanesRequest& request) {
    if (!navigator_.focus().gpu)
        throw Failure(Tr::tr("The focus is on a host thread, which has no warp."));
    Lanes answer = listLanes(request.wholeBlock);
    navigator_.restoreFrame();
    answer.expressions = request.expressions;
    for (const QString& scalar : scalarsIn(request.sourceLine))
        if (!answer.expressions.contains(scalar))
            answer.expressions << scalar;

    QList<Result<QString>> guarded;
    QStringList readable;
    for (const QString& expression : std::as_const(answer.expressions)) {
        guarded << attempt([&] { return pointers_.guard(expression); });
        readable << (guarded.last() ? *guarded.last() : "0");
    }
    readThroughReferences(readable);
    QList<Lane*> present;
    QList<Dim3> threads;
    for (Lane& lane : answer.lanes) {
        if (lane.state == LaneState::Active || lane.state == LaneState::Diverged) {
            present << &lane;
            threads << lane.thread;
        }
    }
    if (readable.isEmpty())
        return answer;

    const auto fast = [&] { return navigator_.excursion([&] { return readByHelper(threads, readable); }); };
    const Result<Rows> byHelper = debuggee_.hasPython ? attempt(fast) : Error{};
    const Rows rows = byHelper ? *byHelper : navigator_.excursion([&] { return readByMi(threads, readable); });
    const LaneValue elsewhere{Tr::tr("This lane is not in %1.").arg(navigator_.selection().frame.place.function)};
    for (qsizetype i = 0; i < present.size(); ++i)
        for (qsizetype column = 0; column < readable.size(); ++column)
            present[i]->values << (guarded[column] ? rows.value(i).value(column, elsewhere)
                                                   : LaneValue{guarded[column].error()});
    return answer;
}

QList<quint32> LaneReader::lanesWhere(const QString& condition, const QList<Warp>& warps, const GpuState& state) {
    const auto focusOn = [&](const Warp& warp) {
        navigator_.select({state.threadOf(warp, warp.activeLanes()), navigator_.focus().hostThread, 0});
    };
    const QString test = "(int)!!(" + condition + ')';
    QList<quint32> masks;
    const auto askHelper = [&] {
        QJsonArray places;
        for (const Warp& warp : warps)
            places << QJsonArray{warp.device, warp.sm, warp.slot, qint64(warp.activeLanes())};
        const QByteArray json = debuggee_.gdb.callHelper("lanes_where", {places, pointers_.guard(test)});
        return QJsonDocument::fromJson(json).array();
    };
    focusOn(warps.first());
    const Result<QJsonArray> byHelper =
        debuggee_.hasPython ? attempt([&] { return navigator_.excursion(askHelper); }) : Error{};
    for (qsizetype i = 0; i < warps.size(); ++i) {
        if (byHelper) {
            masks << quint32(byHelper->at(i).toInteger());
            continue;
        }
        focusOn(warps[i]);
        quint32 mask = 0;
        const QList<Lane> lanes = read({{test}}).lanes;
        for (qsizetype lane = 0; lane < lanes.size(); ++lane) {
            const LaneValue value = lanes[lane].values.value(0);
            if (lanes[lane].state == LaneState::Active && value.valid && value.text.toInt(nullptr, 0) != 0)
                mask |= 1U << lane;
        }
        masks << mask;
    }
    return masks;
}

void LaneReader::readThroughReferences(QStringList& expressions) {
    const QList<Result<QString>> types = prose::typesOf(debuggee_.gdb, expressions);
    for (qsizetype i = 0; i < expressions.size(); ++i)
        if (plainType(types[i].valueOr({})).endsWith('&'))
            expressions[i] = referent(expressions[i]);
}

QStringList LaneReader::scalarsIn(const QString& line) {
    constexpr qsizetype mostColumns = 8;
    const QStringList mentioned = mentionedValues(line);
    QStringList signs;
    for (const QString& value : mentioned) {
        const Result<QString> guarded = attempt([&] { return pointers_.guard(value); });
        signs << "+(" + (guarded ? *guarded : value) + ')';
    }
    const QList<Result<QString>> types = prose::typesOf(debuggee_.gdb, signs);
    QStringList scalars;
    // The plus fails for all but numbers. Sizes are the same in every lane, and would only take room.
    for (qsizetype i = 0; i < mentioned.size(); ++i)
        if (types[i] && !types[i]->contains('*') && !mentioned[i].contains("Dim."))
            scalars << mentioned[i];
    return scalars.mid(0, mostColumns);
}

GpuThread LaneReader::inFocusedBlock(Dim3 thread) const {
    GpuThread other = navigator_.focus().gpu.value();
    other.thread = thread;
    return other;
}

Lanes LaneReader::listLanes(bool wholeBlock) {
    const GpuThread focus = navigator_.focus().gpu.value();
    const Dim3 extent = navigator_.selection().kernel.block;
    Lanes answer;
    answer.firstWarp = wholeBlock ? 0 : int(focus.thread.flatIn(extent) / warpSize);
    const quint64 first = quint64(answer.firstWarp) * warpSize;
    const quint64 warps = wholeBlock ? (extent.volume() + warpSize - 1) / warpSize : 1;
    for (quint64 flat = first; flat < first + warps * warpSize; ++flat)
        answer.lanes << Lane{Dim3::fromFlat(flat, extent),
                             flat < extent.volume() ? LaneState::Exited : LaneState::Absent};

    const QString filter = QString(R"( "kernel %1 block %2")").arg(focus.kernel).arg(focus.block.toString());
    const Reply table = debuggee_.gdb.run("-cuda-info-lanes" + (wholeBlock ? filter : QString()));
    for (const mi::Value& row : table["InfoCudaLanesTable"]["body"]) {
        const quint64 index = dim3From(row["threadIdx"]).flatIn(extent) - first;
        const QString& state = row["state"].text;
        if (index < quint64(answer.lanes.size()) && (state == "active" || state == "divergent"))
            answer.lanes[qsizetype(index)].state = state == "active" ? LaneState::Active : LaneState::Diverged;
    }
    return answer;
}

LaneValue LaneReader::valueFrom(bool ok, const QString& text) const {
    const QString missing = ok ? explainMissingValue(debuggee_, text) : explainError(debuggee_, text);
    return missing.isEmpty() ? LaneValue{inSourceTerms(text), true} : LaneValue{missing, false};
}

LaneReader::Rows LaneReader::readByHelper(const QList<Dim3>& threads, const QStringList& expressions) {
    const Dim3 extent = navigator_.selection().kernel.block;
    QJsonArray warps;
    for (qsizetype next = 0; next < threads.size();) {
        const GpuThread first = inFocusedBlock(threads[next]);
        QJsonArray lanes;
        for (;
             next < threads.size() && threads[next].flatIn(extent) / warpSize == first.thread.flatIn(extent) / warpSize;
             ++next)
            lanes << int(threads[next].flatIn(extent) % warpSize);
        const bool onlyOwnWarp = warps.isEmpty() && next == threads.size();
        warps << QJsonArray{onlyOwnWarp ? QString() : focusCommand(first).section('"', 1, 1), lanes};
    }
    const QByteArray json = debuggee_.gdb.callHelper("lane_values", {warps, QJsonArray::fromStringList(expressions)});

    const QJsonArray answer = QJsonDocument::fromJson(json).array();
    if (answer.size() != threads.size())
        throw Failure({});
    Rows rows;
    for (const auto& row : answer) {
        QList<LaneValue>& values = rows.emplace_back();
        for (const auto& cell : row.toArray())
            values << valueFrom(cell.toArray().at(0).toBool(), cell.toArray().at(1).toString());
    }
    return rows;
}

LaneReader::Rows LaneReader::readByMi(const QList<Dim3>& threads, const QStringList& expressions) {
    QStringList commands;
    for (const Dim3 thread : threads)
        commands << focusCommand(inFocusedBlock(thread)) << listFramesCommand();
    const std::vector<Reply> stacks = debuggee_.gdb.tryRunAll(commands);

    commands.clear();
    QList<qsizetype> firstReply;
    for (qsizetype i = 0; i < threads.size(); ++i) {
        const QList<Frame> frames = framesFrom(stacks[size_t(2 * i + 1)]["stack"]);
        const auto frame = std::ranges::find_if(frames, [&](const Frame& candidate) {
            return candidate.place.function == navigator_.selection().frame.place.function;
        });
        if (!stacks[size_t(2 * i)].ok || frame == frames.end()) {
            firstReply << -1;
            continue;
        }
        commands << focusCommand(inFocusedBlock(threads[i]))
                 << QString("-stack-select-frame %1").arg(frame - frames.begin());
        firstReply << commands.size();
        for (const QString& expression : expressions)
            commands << evaluation(expression);
    }
    const std::vector<Reply> replies = debuggee_.gdb.tryRunAll(commands);
    Rows rows;
    for (const qsizetype first : firstReply) {
        QList<LaneValue>& values = rows.emplace_back();
        for (qsizetype column = 0; first >= 0 && column < expressions.size(); ++column) {
            const Reply& reply = replies[size_t(first + column)];
            values << valueFrom(reply.ok, reply.ok ? reply["value"].text : reply.error());
        }
    }
    return rows;
}

} // namespace warplight
