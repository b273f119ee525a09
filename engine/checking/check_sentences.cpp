#include "engine/checking/check_sentences.h"

#include "engine/api/text.h"
#include "engine/gdb/frames.h"
#include "engine/history/history.h"

#include <QLocale>
#include <QRegularExpression>

namespace warplight {
namespace {

using agent::Flaw;
using agent::RaceCause;

QString accessAt(const ptx::CheckSite& site) {
    if (site.background.isEmpty())
        return accessText(site.touch);
    return Tr::tr("%1 by %2").arg(accessText(site.touch), QString::fromLatin1(site.background));
}

QString maskText(quint64 mask) {
    return "0x" + QString::number(mask, 16).rightJustified(8, '0');
}

class Sentences {
public:
    explicit Sentences(const CheckFailure& failure)
        : failure_(failure), site_(failure.site), evidence_(failure.record.evidence), details_(evidence_.details) {}

    Finding finding(const FindingWords& words) const {
        const auto& [kind, title, explanation] = words;
        const GpuThread thread = threadNumbered(evidence_.thread);
        const quint64 launch = failure_.record.ordinal;
        const QString kernel = shortName(demangled(QString::fromUtf8(failure_.kernel)));
        const QString where = launch == 0 ? Tr::tr("%1 in a graph").arg(kernel)
                                          : Tr::tr("launch %1 of %2").arg(counted(qint64(launch)), kernel);
        Finding finding{
            kind,
            Tr::tr("%1 at %2, in thread %3 of block %4, %5.")
                    .arg(title, site_.place.toString(), thread.thread.toString(), thread.block.toString(), where) +
                ' ' + explanation,
            site_.place, thread};
        if (failure_.usePlace)
            finding.message += ' ' + aboutUse(*failure_.usePlace);
        if (failure_.pythonPlace)
            finding.message += ' ' + Tr::tr("The kernel was launched from %1.").arg(failure_.pythonPlace->toString());
        if (launch != 0)
            finding.launch = {QString::fromUtf8(failure_.kernel), qint64(launch)};
        finding.count = qint64(std::max<quint64>(1, failure_.record.tally.count));
        if (otherSiteIn(evidence_))
            finding.other = {otherPlace(), otherThread()};
        return finding;
    }

    FindingWords wordsForAccess() const {
        switch (evidence_.flaw) {
        case Flaw::OutsideAllocation:
            // The driver has had it back, so the map knew nothing of it.
            if (isInFreedBuffer())
                return {"use-after-free", Tr::tr("Use after free"), aboutBuffer()};
            return {"out-of-bounds", Tr::tr("Out of bounds"), aboutBuffer() + aboutLastThread()};
        case Flaw::OutsideVariable:
            return {"out-of-bounds", Tr::tr("Out of bounds"), aboutVariable() + aboutLastThread()};
        case Flaw::OutsideShared:
            return {"out-of-bounds", Tr::tr("Out of bounds"),
                    Tr::tr("It is %1 beyond all of the block's shared memory.").arg(accessAt(site_)) +
                        aboutLastThread()};
        case Flaw::OutsideCluster:
            return {"out-of-bounds", Tr::tr("Out of bounds"),
                    Tr::tr("It is %1 in the shared memory of block %2 of a cluster, which has %3 blocks.")
                        .arg(accessAt(site_), counted(qint64(details_[0])), counted(qint64(details_[1])))};
        case Flaw::Freed:
            return {"use-after-free", Tr::tr("Use after free"), aboutBuffer()};
        case Flaw::Misaligned:
            return {"misaligned-address", Tr::tr("Misaligned address"), aboutAlignment()};
        case Flaw::SharedRace:
            return {"race", Tr::tr("Race"), aboutRace()};
        case Flaw::GlobalRace:
            return {"race", Tr::tr("Race between blocks"), aboutBuffer() + ' ' + aboutGlobalRace()};
        case Flaw::UnexpectedBytes:
            return {"race", Tr::tr("Wait that ends too early"), aboutUnexpectedBytes()};
        case Flaw::LostUpdate:
            return {"race", Tr::tr("Lost update"), aboutBuffer() + ' ' + aboutLostUpdate()};
        case Flaw::UnwrittenGlobal:
            return {"uninitialized-read", Tr::tr("Uninitialised read"),
                    aboutBuffer() + ' ' + Tr::tr("Nothing has written there.")};
        default:
            return {"uninitialized-read", Tr::tr("Uninitialised read"),
                    Tr::tr("It is %1 in %2, where no thread of the block has written yet.")
                        .arg(accessAt(site_), sharedName())};
        }
    }

    FindingWords wordsForSync() const {
        if (evidence_.flaw == Flaw::OtherBarrier || evidence_.flaw == Flaw::SkippedBarrier)
            return {"barrier-divergence", Tr::tr("Barrier for a part of the block"), aboutBarrier()};
        return {"warp-mask", Tr::tr("Wrong lane mask"), aboutMask()};
    }

private:
    GpuThread threadNumbered(quint64 number) const {
        GpuThread thread = warplight::threadNumbered(number, evidence_.gridSize, evidence_.blockSize);
        thread.kernel = failure_.runningKernel;
        return thread;
    }

    quint64 threadsInBlock() const {
        return std::max(1U, evidence_.blockSize[0] * evidence_.blockSize[1] * evidence_.blockSize[2]);
    }

    GpuThread otherThread() const {
        const quint64 block = site_.check == agent::RaceCheck ? details_[3] : evidence_.thread / threadsInBlock();
        return threadNumbered(block * threadsInBlock() + details_[1]);
    }

    Place otherPlace() const { return failure_.otherSite.value_or(ptx::CheckSite{}).place; }

    QString otherLine() const {
        return failure_.otherSite ? otherPlace().toString() : Tr::tr("a line that is not known");
    }

    QString element(qint64 offset, qint64 length, const QString& container) const {
        const qint64 size = std::max(1, site_.elementSize);
        const qint64 index = (offset - (offset < 0 ? size - 1 : 0)) / size;
        return Tr::tr("It is %1 at index %2, of %4 elements in %3.")
            .arg(accessAt(site_), counted(index), container, counted(length / size));
    }

    QString aboutAlignment() const {
        const QString sentence = site_.size == site_.alignment
                                     ? Tr::tr("It is %1 of %3 bytes at %2, which is not a multiple of that size.")
                                     : Tr::tr("It is %1 at %2, which is not a multiple of %3.");
        return sentence.arg(accessAt(site_), hexAddress(details_[0]), counted(site_.alignment));
    }

    bool isInFreedBuffer() const {
        const std::optional<Allocation>& buffer = failure_.buffer;
        return buffer && buffer->freedAt && details_[0] - buffer->address < quint64(buffer->size);
    }

    QString aboutUse(const Place& use) const {
        const quint64 reader = details_[agent::readerDetail];
        if (reader == 0)
            return Tr::tr("The undefined value is used at %1.").arg(use.toString());
        return Tr::tr(
                   "That read is thread %1's. The undefined value has come through shared memory, and is used at %2.")
            .arg(threadNumbered(reader - 1).thread.toString(), use.toString());
    }

    QString aboutBuffer() const {
        if (!failure_.buffer && site_.isOfModule)
            return Tr::tr("It is %1 in %2.").arg(accessAt(site_), sharedName());
        if (!failure_.buffer && evidence_.flaw == Flaw::OutsideAllocation)
            return Tr::tr("It is %1 at %2, which is in none of the program's buffers.")
                .arg(accessAt(site_), hexAddress(details_[0]));
        if (!failure_.buffer)
            return Tr::tr("It is %1 at %2.").arg(accessAt(site_), hexAddress(details_[0]));
        return element(qint64(details_[0] - failure_.buffer->address), failure_.buffer->size,
                       describe(*failure_.buffer));
    }

    QString aboutLastThread() const {
        if (failure_.record.tally.last <= evidence_.thread)
            return {};
        const GpuThread last = threadNumbered(failure_.record.tally.last);
        return ' ' + Tr::tr("Later threads do likewise, as far as thread %1 of block %2.")
                         .arg(last.thread.toString(), last.block.toString());
    }

    // A function's own variable is "_ZZ", the function, "E", and the variable's name after its length.
    QString variableName() const {
        static const QRegularExpression ofFunction(R"(^_ZZ.*E\d+([A-Za-z_]\w*?)(_\d+)?$)");
        const QString symbol = QString::fromUtf8(site_.variable);
        const QRegularExpressionMatch match = ofFunction.match(symbol);
        return match.hasMatch() ? match.captured(1) : demangled(symbol);
    }

    QString sharedName() const {
        if (site_.isOfModule)
            return Tr::tr("the variable %1").arg(variableName());
        return site_.variable.isEmpty() ? Tr::tr("shared memory")
                                        : Tr::tr("the shared variable %1").arg(variableName());
    }

    QString aboutVariable() const {
        const auto offset = qint64(details_[0]);
        const auto length = qint64(details_[1]);
        if (site_.variable.contains("local_depot"))
            return Tr::
                tr("It is %1 outside the function's local variables, %2 bytes from their start. They take %3 bytes.")
                    .arg(accessAt(site_), counted(offset), counted(length));
        QString text = element(offset, length, sharedName());
        const qint64 needed =
            std::max(offset, qint64(failure_.record.tally.furthest)) + (site_.size == site_.alignment ? site_.size : 1);
        if (site_.isDynamic && offset >= 0)
            text += ' ' + Tr::tr("The launch gave %1 bytes of dynamic shared memory, and at least %2 are needed.")
                              .arg(counted(length), counted(needed));
        return text;
    }

    QString otherAccess() const { return failure_.otherSite ? accessAt(*failure_.otherSite) : Tr::tr("an access"); }

    RaceCause cause() const { return RaceCause(details_[agent::causeDetail]); }

    QString missingOrderInBlock() const {
        const bool isSameBlock = details_[3] == evidence_.thread / threadsInBlock();
        const bool isSameWarp = isSameBlock && details_[1] / warpSize == evidence_.thread % threadsInBlock() / warpSize;
        if (cause() == RaceCause::NotAwaited)
            return Tr::tr("That access goes on in the background, and no thread has waited for its end yet.");
        if (cause() == RaceCause::AwaitedByOthers)
            return Tr::tr("That access goes on in the background. Another thread waits for its end, but there is no "
                          "barrier between that wait and this access.");
        if (!isSameBlock)
            return Tr::tr("There is no barrier of the cluster, and no mbarrier, between the two.");
        if (failure_.usesClocks && !isSameWarp)
            return Tr::tr("There is no barrier, mbarrier or flag that orders the two.");
        return Tr::tr("There is no %1 between the two.").arg(isSameWarp ? "__syncwarp()" : "__syncthreads()");
    }

    QString aboutRace() const {
        QString other = otherThread().thread.toString();
        if (details_[3] != evidence_.thread / threadsInBlock())
            other = Tr::tr("%1 of block %2").arg(other, otherThread().block.toString());
        return Tr::tr("It is %1 in %2, where thread %3 has made %4 at %5.")
                   .arg(accessAt(site_), sharedName(), other, otherAccess(), otherLine()) +
               ' ' + missingOrderInBlock();
    }

    QString missingOrderInGrid() const {
        switch (cause()) {
        case RaceCause::NotReleased:
            return Tr::tr("That block has not published it since. This takes a __threadfence() after the write, and "
                          "before the atomic or flag that signals it.");
        case RaceCause::NotObserved:
            return Tr::tr("This block has not waited for that one.");
        case RaceCause::Stale:
            return Tr::tr("This read gets the old value from its cache. It needs a __threadfence() after the atomic or "
                          "flag that it has waited for.");
        default:
            return details_.back() != 0
                       ? Tr::tr("Nothing orders the two. To update one value from several blocks, use an atomic "
                                "operation, such as atomicAdd().")
                       : Tr::tr("Nothing orders the two, since __syncthreads() holds only within a block.");
        }
    }

    QString aboutGlobalRace() const {
        return Tr::tr("Thread %1 of block %2 has made %3 there, at %4.")
                   .arg(otherThread().thread.toString(), otherThread().block.toString(), otherAccess(), otherLine()) +
               ' ' + missingOrderInGrid();
    }

    QString aboutUnexpectedBytes() const {
        return Tr::tr("The mbarrier expects %1 bytes fewer than its copies bring, so its phase ends before they do. "
                      "Thread %2 has started the last of them at %3.")
            .arg(counted(qint64(details_[0])), otherThread().thread.toString(), otherLine());
    }

    QString aboutLostUpdate() const {
        return Tr::tr(
                   "Thread %1 of block %2 also reads and rewrites it at %3, and nothing orders the two. Use an atomic "
                   "operation, such as atomicAdd().")
            .arg(otherThread().thread.toString(), otherThread().block.toString(), otherLine());
    }

    QString aboutBarrier() const {
        const QString other = otherThread().thread.toString();
        if (evidence_.flaw == Flaw::SkippedBarrier)
            return Tr::tr("Thread %1 has gone on to the code behind it without waiting there.").arg(other);
        return Tr::tr("Thread %1 waits at another barrier, at %2.").arg(other, otherLine());
    }

    QString aboutMask() const {
        const QString mask = maskText(details_[0]);
        const QString lane = QString::number(details_[1]);
        if (evidence_.flaw == Flaw::LaneNotInMask)
            return Tr::tr("The mask %1 leaves out lane %2, which runs this.").arg(mask, lane);
        if (evidence_.flaw == Flaw::SourceNotInMask)
            return Tr::tr("It reads lane %2, which the mask %1 leaves out.").arg(mask, lane);
        return Tr::tr("It reads lane %2, which the mask %1 names but which is absent.").arg(mask, lane);
    }

    const CheckFailure& failure_;
    const ptx::CheckSite& site_;
    const agent::Evidence& evidence_;
    const std::array<uint64_t, agent::maxOperands>& details_;
};

} // namespace

QString counted(qint64 number) {
    return QLocale(QLocale::English).toString(number);
}

QString accessText(agent::Touch touch) {
    return QStringList{Tr::tr("a read"), Tr::tr("a write"), Tr::tr("an atomic update")}.value(int(touch));
}

GpuThread threadNumbered(quint64 number, const std::array<uint32_t, 3>& grid, const std::array<uint32_t, 3>& block) {
    const auto extent = [](const std::array<uint32_t, 3>& sizes) {
        return Dim3{std::max(1U, sizes[0]), std::max(1U, sizes[1]), std::max(1U, sizes[2])};
    };
    const quint64 threads = std::max(1U, block[0] * block[1] * block[2]);
    return {-1, Dim3::fromFlat(number / threads, extent(grid)), Dim3::fromFlat(number % threads, extent(block))};
}

std::optional<quint64> addressIn(const agent::Evidence& evidence) {
    const QList flaws{Flaw::OutsideAllocation, Flaw::Freed, Flaw::LostUpdate, Flaw::GlobalRace, Flaw::UnwrittenGlobal};
    return flaws.contains(evidence.flaw) ? std::optional(evidence.details[0]) : std::nullopt;
}

std::optional<quint64> otherSiteIn(const agent::Evidence& evidence) {
    const QList flaws{Flaw::SharedRace, Flaw::LostUpdate, Flaw::GlobalRace, Flaw::UnexpectedBytes, Flaw::OtherBarrier};
    return flaws.contains(evidence.flaw) ? std::optional(evidence.details[2]) : std::nullopt;
}

std::optional<quint64> useSiteIn(const agent::Evidence& evidence) {
    const QList flaws{Flaw::UnwrittenGlobal, Flaw::UnwrittenShared, Flaw::SourceNotInMask, Flaw::SourceAbsent};
    const quint64 site = evidence.details[agent::useSiteDetail];
    return flaws.contains(evidence.flaw) && site != 0 ? std::optional(site) : std::nullopt;
}

FindingWords describeAccess(const CheckFailure& failure) {
    return Sentences(failure).wordsForAccess();
}

FindingWords describeSync(const CheckFailure& failure) {
    return Sentences(failure).wordsForSync();
}

FindingWords findsNothingInside(const CheckFailure& /*failure*/) {
    return {};
}

Finding findingOf(const CheckFailure& failure) {
    static constexpr std::array describers{
#define CHECK(BIT, NAME, PASS, DESCRIBE, ...) DESCRIBE,
#include "engine/protocol/check_list.inc"
#undef CHECK
    };
    // The program may have scribbled on the evidence.
    const size_t check = uint32_t(failure.record.evidence.flaw) / agent::flawsOfACheck % describers.size();
    return Sentences(failure).finding(describers[check](failure));
}

} // namespace warplight
