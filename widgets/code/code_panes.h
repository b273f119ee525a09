#pragma once

#include "widgets/common/pane.h"
#include "widgets/common/table_model.h"

#include <QComboBox>
#include <QPlainTextEdit>

namespace KSyntaxHighlighting {
class SyntaxHighlighter;
}

namespace warplight {

class RegistersPane : public Pane {
    Q_OBJECT
public:
    explicit RegistersPane(Workspace& workspace);

private:
    void refresh() override;

    QTreeView* view_ = new QTreeView;
    TableModel* model_ = new TableModel(this);
    QHash<QString, QString> values_;
    QHash<QString, QString> earlierValues_;
    quint64 stopCount_ = 0;
    Focus focus_;
};

// Host code, SASS or PTX, with the source lines between.
class DisassemblyPane : public Pane {
    Q_OBJECT
public:
    explicit DisassemblyPane(Workspace& workspace);

private:
    void refresh() override;
    void changeEvent(QEvent* event) override;
    void present(const Listing& listing, const QStringList& sourceLines);

    QComboBox* language_ = new QComboBox;
    QPlainTextEdit* text_ = new QPlainTextEdit;
    KSyntaxHighlighting::SyntaxHighlighter* highlighter_;
    quint64 turn_ = 0;
};

} // namespace warplight
