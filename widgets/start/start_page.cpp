#include "widgets/start/start_page.h"

#include "widgets/common/pane.h"
#include "widgets/common/theme.h"

#include <QAction>
#include <QCommandLinkButton>
#include <QFileInfo>

namespace warplight {
namespace {

QLabel* heading(const QString& text, double scale) {
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    label->setFont(font);
    return label;
}

QCommandLinkButton* startButton(const QString& text, const QString& description, const QIcon& icon) {
    auto* button = new QCommandLinkButton(text, description);
    button->setIcon(icon.isNull() ? theme::icon("next") : icon);
    button->setFixedSize(330, button->fontMetrics().height() * 3 + 30);
    return button;
}

} // namespace

StartPage::StartPage(const QList<QAction*>& beginnings, const QList<QAction*>& demos) {
    auto* columns = new QHBoxLayout;
    columns->setSpacing(24);
    const auto addColumn = [&](const QString& title, const QList<QAction*>& actions) {
        auto* column = new QVBoxLayout;
        column->setSpacing(6);
        column->setAlignment(Qt::AlignTop);
        column->addWidget(heading(title, 1.2));
        for (QAction* action : actions) {
            QCommandLinkButton* button = startButton(action->iconText(), action->statusTip(), action->icon());
            connect(button, &QCommandLinkButton::clicked, action, &QAction::trigger);
            column->addWidget(button);
        }
        columns->addLayout(column);
        return column;
    };
    addColumn(tr("Start"), beginnings);
    addColumn(tr("Demos"), demos);
    recent_ = addColumn(tr("Recent"), {});
    auto* page = new QVBoxLayout;
    page->addStretch(1);
    page->addWidget(heading("Warplight", 2.6));
    page->addWidget(plainLabel(
        tr("Debug host and GPU code in one window. Demos run live on a GPU, and from a core dump without one.")));
    page->addSpacing(24);
    page->addLayout(columns);
    page->addStretch(2);
    auto* contents = new QWidget;
    auto* centred = new QHBoxLayout(contents);
    centred->addStretch();
    centred->addLayout(page);
    centred->addStretch();
    // It scrolls, or its size would be the window's smallest even while it is not showing.
    setWidget(contents);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
}

void StartPage::setRecentProjects(const QStringList& paths) {
    while (const std::unique_ptr<QLayoutItem> item{recent_->takeAt(1)})
        item->widget()->deleteLater();
    for (const QString& path : paths) {
        QCommandLinkButton* button =
            startButton(QFileInfo(path).fileName().remove(".warplight").replace('&', "&&"), QFileInfo(path).path(), {});
        connect(button, &QCommandLinkButton::clicked, this, [this, path] { emit projectChosen(path); });
        recent_->addWidget(button);
    }
    if (paths.isEmpty())
        recent_->addWidget(plainLabel(tr("Programs and projects that you debug appear here.")));
}

} // namespace warplight
