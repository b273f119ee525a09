#pragma once

#include "widgets/common/banner.h"
#include "widgets/source/source_editor.h"

#include <QLineEdit>
#include <QTabWidget>

namespace warplight {

// The open source files. Follows the selected frame.
class SourceTabs : public QWidget {
    Q_OBJECT
public:
    explicit SourceTabs(Workspace& workspace);

    // Null if no file is showing.
    SourceEditor* editor() const { return qobject_cast<SourceEditor*>(tabs_->currentWidget()); }
    void open(const QString& path, int line);
    // Opens it, and moves the keyboard there.
    void enter(const QString& path);
    void closeCurrent() { delete tabs_->currentWidget(); }
    void startFind();
    void findNext(bool backwards);

signals:
    void editorChanged();

private:
    void followSelection();
    Place currentPlace() const;
    void markEditors();
    void present(const QString& path, int line, const SourceText& source);
    void reload(const QString& path);
    void presentCaveat(const QString& name, const SourceText& source);
    void chooseEncoding();
    void explainMissing(const QString& path, const QString& error);
    void locate(const QString& missing);

    Workspace& workspace_;
    QTabWidget* tabs_ = new QTabWidget;
    Banner* banner_ = new Banner;
    QLineEdit* find_ = new QLineEdit;
    HoverPopup* hover_;
    Latest groupsRequest_;
    QList<ThreadGroup> groups_;
    QString wanted_;
    QString entered_;
    QString frameNote_;
    quint64 seenStop_ = 0;
    Focus focusAtStop_;
};

// The mapping that takes `missing` to `found`, cut back to the folders in which the two differ.
SourceMapping mappingBetween(const QString& missing, const QString& found);

} // namespace warplight
