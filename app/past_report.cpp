#include "app/past_report.h"

#include "engine/api/paged_reads.h"
#include "engine/api/past_index.h"
#include "engine/project/findings_json.h"

#include <QJsonArray>

namespace warplight {
namespace {

QJsonObject writerAsJson(const Writer& writer, const GpuCell& cell, const SourceSearch& sources) {
    static const QStringList kinds{"kernel", "copy", "fill"};
    QJsonObject object = withThread(toJson(sources.mapped(writer.place, writer.thread)), writer.thread);
    object["kind"] = kinds.value(int(writer.kind));
    object["value"] = formatBits(cell.element, writer.bits);
    object["message"] = describe(writer, cell);
    if (!writer.kernel.isEmpty())
        object["kernel"] = writer.kernel;
    if (writer.launch.ordinal > 0)
        object["launch"] = writer.launch.ordinal;
    return object;
}

} // namespace

PastReport::PastReport(const Options& options, Session& session) : options_(options), session_(session) {
    connect(&search_, &WriterSearch::failed, this, &PastReport::failed);
    connect(&faultReturn_, &FaultReturn::failed, this, &PastReport::failed);
    connect(&search_, &WriterSearch::found, this, &PastReport::takeWriters);
}

void PastReport::returnToFault() {
    fault_ = session_.stop();
    isReturning_ = true;
    faultReturn_.thenDo([this] {
        isReturning_ = false;
        advance();
    });
}

bool PastReport::advance() {
    const bool looksBack = options_.stepsBack > 0 || !options_.histories.isEmpty() || !options_.whoWrote.isEmpty();
    if (looksBack && !fault_ && FaultReturn::isPossible(session_)) {
        returnToFault();
        return true;
    }
    if (!options_.whoWrote.isEmpty() && !hasAskedForWriter_) {
        hasAskedForWriter_ = true;
        search_.begin({options_.whoWrote});
        return true;
    }
    const bool wantsHistory = !options_.histories.isEmpty() && !hasReadHistory_;
    const Stop& stop = session_.stop();
    const bool hasReachedStart = stepsTaken_ > 0 && stop.past.record != 0 && stop.past.next == 0;
    const bool wantsStep = stepsTaken_ < options_.stepsBack && !hasReachedStart;
    if (!wantsHistory && !wantsStep)
        return false;
    if (!session_.selection().focus.gpu || !stop.replay.isPossible) {
        const QString why = stop.replay.isPossible ? tr("It is not in a kernel.") : stop.replay.refusal;
        emit failed(tr("The past of this stop cannot be had (%1). %2").arg(stop.description, why));
    } else if (wantsHistory && !hasRecalled_) {
        hasRecalled_ = true;
        QStringList elements = options_.histories.filter("[");
        session_.resume({.motion = Motion::RecordPast, .elements = elements.replaceInStrings(" ", "")});
    } else if (wantsHistory) {
        readHistory();
    } else {
        ++stepsTaken_;
        session_.resume(Motion::BackOver);
    }
    return true;
}

void PastReport::readHistory() {
    hasReadHistory_ = true;
    readPast(session_, this, -1, [this](const Result<Past>& past) {
        const PastIndex index(past.valueOr({}));
        const qint64 now = session_.stop().past.current;
        if (session_.stop().past.record == 0 || !index.has(now))
            return emit failed(tr("The thread's past could not be recorded."));
        QJsonObject histories;
        for (const QString& name : options_.histories) {
            QJsonArray values;
            for (const PastIndex::Change& change : index.changesOf(QString(name).remove(' '), now))
                values << QJsonObject{{"line", index.siteOf(change.statement).place.line},
                                      {"value", change.value.text()}};
            if (values.isEmpty())
                emit session_.warned(
                    tr("No value of %1 has been recorded before the stop. --history follows a local number "
                       "or pointer, a member of a local structure, or an element of a local array with constant "
                       "indices.")
                        .arg(name));
            else
                histories[name] = values;
        }
        json_["history"] = histories;
        if (index.first() > 0)
            json_["history_dropped_statements"] = index.first();
    });
}

void PastReport::takeWriters() {
    const Writers& found = search_.writers();
    if (!found.doubt.isEmpty())
        return emit failed(found.doubt);
    if (!found.items.isEmpty())
        json_["writer"] = writerAsJson(found.items[0], found.cell, session_.target().sources);
    else if (found.coversRun || found.moment == 0)
        json_["writer"] = QJsonObject{{"kind", "none"}, {"message", tr("No kernel, copy or fill has written it.")}};
    if (isRunningAgain_)
        emit finished();
}

void PastReport::finish() {
    if (options_.whoWrote.isEmpty() || json_.contains("writer"))
        return emit finished();
    if (const QString why = search_.whyNotRunAgain(); !why.isEmpty())
        return emit failed(tr("The writer is not known. %1").arg(why));
    isRunningAgain_ = true;
    search_.runAgain();
}

} // namespace warplight
