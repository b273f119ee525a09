#pragma once

#include "widgets/common/pane.h"
#include "widgets/common/table_model.h"
#include "widgets/past/lines_model.h"
#include "widgets/past/series_plot.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>

namespace warplight {

// The History pane: the lines that the focused GPU thread has run, a variable's values over time, and where another
// thread parts from it.
class PastPane : public Pane {
    Q_OBJECT
public:
    explicit PastPane(Workspace& workspace);

signals:
    void filled();

private:
    enum Page { Lines, Values, Comparison };

    void buildBar();
    QWidget* buildPages();
    void refresh() override;
    // Does it once the record is here, which may take a replay.
    void withRecord(const std::function<void()>& work, const SideThreads& sides = {}, const QStringList& elements = {});
    void withValuesOf(const QString& name, const std::function<void()>& work);
    void load(const PastPosition& position, int side);
    void present();
    void presentLines();
    void presentValues();
    void presentComparison();
    void compare();
    void showMomentOf(const QModelIndex& row);
    void goTo(qint64 statement);
    void goToOriginOf(const QString& name);
    QString sourceLineAt(const Place& place);

    PastIndex index_;
    QList<PastIndex> sides_;
    PastPosition position_;
    quint64 loadedRecord_ = 0;
    quint64 turn_ = 0;
    std::function<void()> pending_;
    QString wantedName_;
    QHash<QString, QStringList> sources_;
    QList<qint64> listedStatements_; // For each row of the table.

    QComboBox* page_ = new QComboBox;
    QComboBox* variable_ = new QComboBox;
    QCheckBox* allLanes_ = new QCheckBox(tr("All lanes"));
    QLineEdit* otherBlock_ = new QLineEdit;
    QLineEdit* otherThread_ = new QLineEdit;
    QPushButton* record_ = new QPushButton(tr("Record"));
    QLabel* summary_ = plainLabel();
    QStackedWidget* pages_ = new QStackedWidget;
    LinesModel* lines_ = new LinesModel([this](const Place& place) { return sourceLineAt(place); }, this);
    QTreeView* tree_ = new QTreeView;
    TableModel* rows_ = new TableModel(this);
    QTableView* table_ = new QTableView;
    SeriesPlot* plot_ = new SeriesPlot;
};

} // namespace warplight
