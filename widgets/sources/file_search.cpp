#include "widgets/sources/file_search.h"

#include "widgets/common/source_text.h"

namespace warplight {

void FileSearch::start(const QStringList& paths, const QString& sought, const QString& encoding) {
    cancel();
    paths_ = paths;
    sought_ = sought;
    encoding_ = encoding;
    done_ = 0;
    unread_ = 0;
    matches_ = 0;
    readNext();
}

void FileSearch::readNext() {
    if (done_ < paths_.size() && matches_ < mostMatches) {
        request_.ask(ReadFileRequest{paths_[done_]}, [this](const Result<MachineFile>& file) {
            if (file)
                search(paths_[done_], *file);
            else
                ++unread_;
            ++done_;
            readNext();
        });
    }
    emit progressed();
}

void FileSearch::search(const QString& path, const MachineFile& file) {
    const QStringList lines = SourceText::from(file, encoding_).lines;
    QList<Match> matches;
    for (int index = 0; index < lines.size() && matches_ + matches.size() < mostMatches; ++index)
        if (lines[index].contains(sought_, Qt::CaseInsensitive))
            matches << Match{index + 1, lines[index].trimmed()};
    matches_ += matches.size();
    if (!matches.isEmpty())
        emit found(path, matches);
}

QString FileSearch::summary() const {
    if (isRunning())
        return tr("Searching file %1 of %2. Esc cancels.").arg(done_ + 1).arg(paths_.size());
    QStringList sentences{
        tr("Matching lines: %1. Files searched: %2 of %3.").arg(matches_).arg(done_ - unread_).arg(paths_.size())};
    if (matches_ == mostMatches)
        sentences << tr("The search ends at that many lines.");
    if (unread_ > 0)
        sentences << tr("Files that could not be read: %1.").arg(unread_);
    return sentences.join(' ');
}

} // namespace warplight
