#include "widgets/help/manual_search.h"

#include <QDir>
#include <QTextBlock>
#include <QTextDocument>

namespace warplight {
namespace {

QString markdownOf(const QString& page) {
    QFile file(":/manual/" + page);
    file.open(QIODevice::ReadOnly);
    return QString::fromUtf8(file.readAll());
}

QList<ManualPassage> passagesOf(const QString& page) {
    QTextDocument document;
    document.setMarkdown(markdownOf(page));
    const QString title = document.begin().text();
    QString section = title;
    QList<ManualPassage> passages;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        const int level = block.blockFormat().headingLevel();
        if (level > 1)
            section = title + " → " + block.text();
        passages << ManualPassage{page, section, block.text(), block.blockNumber(), level > 0};
    }
    return passages;
}

QList<ManualPassage> allPassages() {
    QList<ManualPassage> passages;
    QStringList pages = QDir(":/manual").entryList({"*.md"});
    pages.removeOne("index.md");
    const QString contents = markdownOf("index.md");
    std::ranges::sort(pages, {}, [&contents](const QString& page) { return contents.indexOf('(' + page); });
    for (const QString& page : std::as_const(pages))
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
