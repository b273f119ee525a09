#include "sequences/run_search.h"

#include <QFileInfo>

namespace warplight {

RunSearch::RunSearch(Session& session) : session_(session) {
    const auto goOn = [this](const event::Ended& how) { std::exchange(afterRun_, nullptr)(how); };
    connect(&run_, &SideRun::ended, this, goOn);
    connect(&run_, &SideRun::resultFetched, this, [this, goOn](const Place& calledAt) {
        difference_.calledAt = calledAt;
        goOn({});
    });
    connect(&run_, &SideRun::causesFound, this, [this, goOn](const Causes& causes) {
        const CauseStep write = causes.steps.value(0);
        const LaunchChoice& launch = difference_.second.launch;
        if (write.thread && write.launch.symbol == launch.symbol && write.launch.ordinal == launch.ordinal) {
            difference_.writer = write.thread;
            difference_.writtenAt = write.place;
        }
        goOn({});
    });
}

void RunSearch::begin(const RunSource& first, const RunSource& second, const Tolerances& tolerances) {
    cancel();
    if (!session_.machine().isLocal())
        return emit failed(tr("Runs can be compared only on this machine. Save one there, and bring its file here."),
                           true);
    folder_.emplace();
    sources_ = {first, second};
    tolerances_ = tolerances;
    comparison_ = {};
    takeFingerprints();
}

void RunSearch::save(const Target& target, const QString& file) {
    cancel();
    runToEnd(target, {file}, [this, file] { emit saved(file); });
    emit progressed(tr("Taking the fingerprints of the run"));
}

void RunSearch::cancel() {
    run_.cancel();
    request_.cancel();
}

QString RunSearch::resultFile(size_t side) const {
    return folder_.value().filePath(QString("result%1").arg(side));
}

void RunSearch::runToEnd(const Target& target, const FingerprintGoal& goal, const std::function<void()>& next) {
    afterRun_ = [this, next](const event::Ended& how) {
        if (how.exit)
            next();
        else
            emit failed(how.failure, how.badInput);
    };
    run_.start(target, {.fingerprints = goal});
}

void RunSearch::takeFingerprints() {
    const auto source = std::ranges::find(sources_, QString(), &RunSource::file);
    if (source == sources_.end())
        return compare();
    source->file = folder_.value().filePath(QString("run%1").arg(source - sources_.begin()));
    const QString comparedFile = sources_[0].target ? QString() : sources_[0].file;
    runToEnd(source->target.value_or(Target{}),
             {.file = source->file, .isShaken = source->isShaken, .comparedFile = comparedFile},
             [this] { takeFingerprints(); });
    emit progressed(source == sources_.begin() ? tr("Taking the fingerprints of the first run")
                                               : tr("Taking the fingerprints of the second run"));
}

void RunSearch::compare() {
    emit progressed(tr("Comparing the runs"));
    request_.ask(CompareRunsRequest{sources_[0].file, sources_[1].file, tolerances_},
                 [this](const Result<RunComparison>& compared) {
                     if (!compared)
                         return emit failed(compared.error(), true);
                     comparison_ = *compared;
                     if (!comparison_.difference)
                         return emit found();
                     difference_ = *comparison_.difference;
                     if (sources_[1].isShaken && !difference_.isRounding)
                         comparison_.remarks.prepend(tr("The second run was shaken. Unless plain runs differ too, this "
                                                        "comes from unwritten memory or from a race."));
                     fetch(sources_[0].target ? 0 : 1);
                 });
}

void RunSearch::fetch(size_t side) {
    const DifferingSide& wanted = side == 0 ? difference_.first : difference_.second;
    afterRun_ = [this, side](const event::Ended&) {
        if (side == 0)
            fetch(1);
        else
            compareResults();
    };
    run_.start(sources_.at(side).target.value_or(Target{}),
               {.fingerprints =
                    FingerprintGoal{resultFile(side), sources_.at(side).isShaken, wanted.operation, wanted.buffer}});
    emit progressed(tr("Running the program again, to fetch the result that differs"));
}

void RunSearch::compareResults() {
    const QString first = QFileInfo::exists(resultFile(0)) ? resultFile(0) : QString();
    request_.ask(
        CompareResultsRequest{difference_, first, resultFile(1), tolerances_},
        [this](const Result<RunDifference>& compared) {
            difference_ = compared.valueOr(difference_);
            if (difference_.elements.isEmpty())
                comparison_.remarks.prepend(
                    sources_[0].target
                        ? tr("Its elements are not known, since further runs have not shown the same difference.")
                        : tr("Its elements are not known, since a file has only fingerprints."));
            findWriter();
        });
}

void RunSearch::findWriter() {
    afterRun_ = [this](const event::Ended&) {
        comparison_.difference = difference_;
        emit found();
    };
    const DifferingSide& side = difference_.second;
    if (difference_.elements.isEmpty() || difference_.kind != RunDifference::Kind::Kernel || difference_.isRounding)
        return std::exchange(afterRun_, nullptr)({});
    GpuCell cell{.element = difference_.element.value_or(Element::U32),
                 .allocationSerial = side.buffer,
                 .allocationSize = quint64(difference_.bufferSize),
                 .bits = difference_.elements.first().second};
    cell.offset = quint64(difference_.elements.first().index * sizeOf(cell.element));
    const CauseQuery query{.failure = {.launches = {side.launch.symbol, side.launchNumber, side.launchNumber}},
                           .cell = cell,
                           .mostSteps = 1};
    run_.start(sources_[1].target.value_or(Target{}), {.causes = query});
    emit progressed(tr("Running the program again, to find the writer"));
}

} // namespace warplight
