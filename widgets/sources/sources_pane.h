#pragma once

#include "widgets/common/pane.h"
#include "widgets/sources/file_search.h"

#include <QLineEdit>
#include <QTreeWidget>

namespace warplight {

// The program's own source files by folder, and a search in them. The list outlasts the run.
class SourcesPane : public Pane {
    Q_OBJECT
public:
    explicit SourcesPane(Workspace& workspace);

    void beginSearch(const QString& text);

private:
    void refresh() override;
    void showNotStopped(const QString& why) override;
    void setPaths(const QStringList& paths);
    void search();
    void showFiles();
    void addFolder(QTreeWidgetItem* parent, const QStringList& paths, qsizetype start);
    void addMatches(const QString& path, const QList<FileSearch::Match>& matches);

    QLineEdit* sought_ = new QLineEdit;
    QTreeWidget* tree_ = new QTreeWidget;
    QLabel* summary_;
    FileSearch search_;
    QStringList paths_;
    quint64 listedAtStop_ = 0;
};

} // namespace warplight
