#pragma once

#include "widgets/common/banner.h"
#include "widgets/source/find_bar.h"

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
    void enter(const QString& path, int line = 0);
    void closeCurrent() { delete tabs_->currentWidget(); }
    FindBar& findBar() const { return *find_; }
    // Also for when they have been switched on or off.
    void readInlineValues();

signals:
    void editorChanged();

private:
    void followSelection();
    Place currentPlace() const;
    void markEditors();
    void showPast(const Place& place, const QList<Variable>& values);
    static QString pastNote();
    Place valuesPlace() const { return pastPlace_.file.isEmpty() ? currentPlace() : pastPlace_; }
    void present(const QString& path, int line, const SourceText& source);
    void reload(const QString& path);
    void presentCaveat(const QString& name, const SourceText& source);
    void chooseEncoding();
    void explainMissing(const QString& path, const QString& error);
    void locate(const QString& missing);

    Workspace& workspace_;
    QTabWidget* tabs_ = new QTabWidget;
    Banner* banner_ = new Banner;
    FindBar* find_ = new FindBar;
    HoverPopup* hover_;
    Latest groupsRequest_;
    Latest localsRequest_;
    QList<ThreadGroup> groups_;
    QList<Variable> locals_;
    Place pastPlace_; // Of the recorded moment that is shown in place of the present.
    QList<Variable> pastValues_;
    QString wanted_;
    QString entered_;
    QString frameNote_;
    quint64 seenStop_ = 0;
    Focus focusAtStop_;
};

// The mapping that takes `missing` to `found`, cut back to the folders in which the two differ.
SourceMapping mappingBetween(const QString& missing, const QString& found);

} // namespace warplight
