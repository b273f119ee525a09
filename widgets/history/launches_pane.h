#pragma once

#include "widgets/common/pane.h"

#include <QCache>
#include <QPushButton>
#include <QTableView>

namespace warplight {

// Holds only the pages that have been looked at lately.
class LaunchModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column { Number, KernelName, Grid, Block, From, CapturedAt, Shared, Stream, ColumnCount };

    LaunchModel(Session& session, QObject* parent);

    void present(const Launches& totals);
    // Null until its page has come.
    const Launch* launchAt(int row) const;
    // The source line that a cell stands for.
    static Place placeOf(const Launch& launch, int column);

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : int(total_ - firstKept_ + 1);
    }
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : ColumnCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void pageWanted(int page) const;
    void captureFound();

private:
    static QString kernelTextOf(const Launch& launch);
    static QString toolTipOf(const Launch& launch);
    void readPage(int page);

    Session& session_;
    qint64 total_ = 0;
    qint64 firstKept_ = 1;
    QCache<int, QList<Launch>> pages_{64};
    mutable QSet<int> wanted_;
    QList<int> queue_;
    Latest request_{session_};
};

// Every launch so far. It stays readable after the program has ended.
class LaunchesPane : public Pane {
    Q_OBJECT
public:
    explicit LaunchesPane(Workspace& workspace);

protected:
    void resizeEvent(QResizeEvent*) override { fitColumns(); }

private:
    void chooseLaunch(const Launch& launch);
    void showSourceOf(const QModelIndex& index);
    void offerTensors(bool areFromPython);
    void fitColumns();
    void refresh() override;
    bool outlastsRun() const override { return true; }

    LaunchModel* model_;
    QTableView* view_ = new QTableView;
    QLabel* summary_ = plainLabel();
    QPushButton* stopThere_ = new QPushButton(tr("Stop at This Launch Next Run"));
    QPushButton* tensors_ = new QPushButton(tr("Tensors"));
    QPushButton* save_ = new QPushButton(tr("Save…"));
};

} // namespace warplight
