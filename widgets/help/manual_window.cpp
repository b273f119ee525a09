#include "widgets/help/manual_window.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace warplight {
namespace {

constexpr int pictureWidth = 780;

// As a link to it is spelled in Markdown.
QString anchorOf(const QString& heading) {
    static const QRegularExpression punctuation(R"([^\w -])");
    return heading.toLower().remove(punctuation).replace(' ', '-');
}

// Qt reads Markdown, but gives headings no anchors, and leaves pictures and tables as they come.
class PageBrowser : public QTextBrowser {
private:
    QVariant loadResource(int type, const QUrl& name) override {
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return resource;
        const QImage picture = QImage::fromData(resource.toByteArray());
        return picture.width() > pictureWidth ? picture.scaledToWidth(pictureWidth, Qt::SmoothTransformation) : picture;
    }

    void doSetSource(const QUrl& name, QTextDocument::ResourceType) override {
        QTextBrowser::doSetSource(name, QTextDocument::MarkdownResource);
        styleTables();
        styleBlocks();
        scrollToAnchor(name.fragment());
    }

    void styleTables() {
        constexpr int padding = 4;
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            auto* table = qobject_cast<QTextTable*>(frame);
            if (!table)
                continue;
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorderBrush(theme::tinted(Qt::gray, 0.5));
            format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            format.setCellPadding(padding);
            table->setFormat(format);
        }
    }

    void styleBlocks() {
        constexpr int aboveHeading = 16;
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() == 0)
                continue;
            QTextCursor cursor(block);
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({anchorOf(block.text())});
            cursor.mergeCharFormat(anchor);
            QTextBlockFormat spacing;
            spacing.setTopMargin(aboveHeading);
            cursor.mergeBlockFormat(spacing);
        }
    }
};

} // namespace

void ManualWindow::showPage(QWidget* parent, const QString& page) {
    auto* window = parent->findChild<ManualWindow*>();
    if (!window)
        window = new ManualWindow(parent);
    window->show();
    window->browser_->setSource(QUrl("qrc:/manual/" + page));
    window->raise();
    window->activateWindow();
}

ManualWindow::ManualWindow(QWidget* parent) : QDialog(parent), browser_(new PageBrowser) {
    constexpr int margin = 16;
    setWindowTitle(tr("Manual"));
    resize(pictureWidth + 100, 660);
    browser_->setAccessibleName(windowTitle());
    browser_->setOpenExternalLinks(true);
    browser_->document()->setDocumentMargin(margin);
    auto* bar = new QHBoxLayout;
    const auto addButton = [&](const QString& text, const std::function<void()>& act) {
        auto* button = new QPushButton(text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
        bar->addWidget(button);
        return button;
    };
    addButton(tr("&Contents"), [this] { browser_->setSource(QUrl("qrc:/manual/index.md")); });
    QPushButton* back = addButton(tr("&Back"), [this] { browser_->backward(); });
    const auto allowBack = [back](bool isPossible) {
        back->setEnabled(isPossible);
        back->setToolTip(isPossible ? QString() : tr("This is the first page that was opened."));
    };
    allowBack(false);
    connect(browser_, &QTextBrowser::backwardAvailable, this, allowBack);
    sought_->setPlaceholderText(tr("Search the manual"));
    sought_->setAccessibleName(sought_->placeholderText());
    sought_->setClearButtonEnabled(true);
    styleAsList(results_, tr("Passages that match"));
    results_->setHeaderHidden(true);
    results_->setModel(model_);
    results_->hide();
    connect(sought_, &QLineEdit::textChanged, this, &ManualWindow::search);
    connect(sought_, &QLineEdit::returnPressed, this, [this] {
        const int next = results_->currentIndex().row() + 1;
        results_->setCurrentIndex(model_->index(next < found_.size() ? next : 0, 0));
    });
    connect(results_->selectionModel(), &QItemSelectionModel::currentChanged, this, &ManualWindow::showResult);
    bar->addWidget(sought_, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(bar);
    layout->addWidget(results_, 1);
    layout->addWidget(browser_, 3);
    browser_->setFocus();
}

QStringList ManualWindow::soughtWords() const {
    return sought_->text().split(' ', Qt::SkipEmptyParts);
}

void ManualWindow::search() {
    constexpr qsizetype lettersBeforeMatch = 20;
    const QStringList words = soughtWords();
    found_ = words.isEmpty() ? QList<ManualPassage>() : searchManual(words);
    const auto cell = [found = found_, word = words.value(0)](int row, int column, int role) -> QVariant {
        if (role != Qt::DisplayRole)
            return {};
        if (found.isEmpty())
            return column == 0 ? tr("No page has that.") : QString();
        const QString& text = found[row].text;
        const qsizetype start = text.indexOf(word, 0, Qt::CaseInsensitive) - lettersBeforeMatch;
        return column == 0 ? found[row].section : start > 0 ? u'…' + text.sliced(start) : text;
    };
    model_->reset({{}, {}}, std::max<qsizetype>(found_.size(), 1), cell);
    results_->setColumnWidth(0, width() * 2 / 5);
    results_->setVisible(!words.isEmpty());
}

void ManualWindow::showResult(const QModelIndex& row) {
    const ManualPassage passage = found_.value(row.row());
    if (passage.page.isEmpty())
        return;
    browser_->setSource(QUrl("qrc:/manual/" + passage.page));
    const QTextDocument* page = browser_->document();
    // From below, so that the passage comes to stand at the top.
    browser_->moveCursor(QTextCursor::End);
    browser_->setTextCursor(page->find(soughtWords().value(0), page->findBlockByNumber(passage.block).position()));
}

} // namespace warplight
