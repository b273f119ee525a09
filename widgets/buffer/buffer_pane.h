#pragma once

#include "widgets/buffer/compare_bar.h"
#include "widgets/buffer/other_buffer.h"
#include "widgets/common/pane.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QStackedWidget>
#include <QTableView>

namespace warplight {

// Any pointer or array as a table, heat map, plot or hex.
class BufferPane : public Pane {
    Q_OBJECT
public:
    explicit BufferPane(Workspace& workspace);
    void view(const QString& expression, const QString& shape = {}, const QString& strides = {});
    const BufferPage& page() const { return page_; }

signals:
    void filled();

private:
    enum Mode { Table, Heat, Line, Hex };

    void buildControls();
    QWidget* buildContents();
    void refresh() override;
    void present(const BufferPage& page, int pageCount, const QString& note);
    void showMode();
    void fitColumns(int least);
    void showCell(qint64 row, qint64 column);
    void offerCellCommands(const QPoint& position);
    void write(quint64 address, const QString& text);
    void load(const QString& fileOfOtherBuffer);
    void showProgress(int percent);
    void stopLoading(const QString& why);

    BufferLoader loader_;
    OtherBuffer other_;
    BufferPage page_;
    QLineEdit* expression_ = new QLineEdit;
    QLineEdit* shape_ = new QLineEdit;
    QLineEdit* strides_ = new QLineEdit;
    QComboBox* element_ = new QComboBox;
    QComboBox* mode_ = new QComboBox;
    QSpinBox* pageNumber_ = new QSpinBox;
    QProgressBar* progress_ = new QProgressBar;
    QPushButton* cancel_ = new QPushButton(tr("Cancel"));
    QPushButton* firstNan_ = new QPushButton(tr("First NaN"));
    QCheckBox* sinceLaunch_ = new QCheckBox(tr("Since launch"));
    CompareBar* compare_ = new CompareBar;
    QLabel* summary_ = plainLabel();
    QStackedWidget* views_ = new QStackedWidget;
    MatrixModel* model_ = new MatrixModel(this);
    QTableView* table_ = new QTableView;
    HeatMap* heat_ = new HeatMap;
    Plot* plot_ = new Plot;
};

} // namespace warplight
