#include "widgets/help/manual_window.h"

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
    auto* sought = new QLineEdit;
    sought->setPlaceholderText(tr("Find on this page"));
    sought->setAccessibleName(sought->placeholderText());
    connect(sought, &QLineEdit::returnPressed, this, [this, sought] {
        QTextCursor found = browser_->document()->find(sought->text(), browser_->textCursor());
        if (found.isNull())
            found = browser_->document()->find(sought->text());
        if (!found.isNull())
            browser_->setTextCursor(found);
    });
    bar->addWidget(sought, 1);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(bar);
    layout->addWidget(browser_);
    browser_->setFocus();
}

} // namespace warplight
