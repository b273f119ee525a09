#include "widgets/help/manual_search.h"

#include <QDir>
#include <QTextBlock>
#include <QTextDocument>

namespace warplight {
namespace {

QList<ManualPassage> passagesOf(const QFileInfo& page) {
    QFile file(page.filePath());
    file.open(QIODevice::ReadOnly);
    QTextDocument document;
    document.setMarkdown(QString::fromUtf8(file.readAll()));
    const QString title = document.begin().text();
    QString section = title;
    QList<ManualPassage> passages;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        const int level = block.blockFormat().headingLevel();
        if (level > 1)
            section = title + " → " + block.text();
        passages << ManualPassage{page.fileName(), section, block.text(), block.blockNumber(), level > 0};
    }
    return passages;
}

QList<ManualPassage> allPassages() {
    QList<ManualPassage> passages;
    for (const QFileInfo& page : QDir(":/manual").entryInfoList({"*.md"}))
        passages << passagesOf(page);
    std::stable_partition(passages.begin(), passages.end(), std::mem_fn(&ManualPassage::isHeading));
    return passages;
}

} // namespace

QList<ManualPassage> searchManual(const QStringList& words) {
    static const QList<ManualPassage> all = allPassages();
    QList<ManualPassage> found;
    for (const ManualPassage& passage : all)
        if (std::ranges::all_of(words,
                                [&](const QString& word) { return passage.text.contains(word, Qt::CaseInsensitive); }))
            found << passage;
    return found;
}

} // namespace warplight
