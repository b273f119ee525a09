#pragma once

#include "engine/api/gpu_state.h"
#include "widgets/common/zoom_view.h"

namespace warplight {

// One launch drawn as its blocks. Up close, a block shows its warps as rows and their lanes as cells.
class GridMap : public ZoomView {
    Q_OBJECT
public:
    GridMap();

    void present(const GpuState& state, const Kernel& kernel, const std::optional<GpuThread>& focus);
    // Blocks in which a check has found something.
    void setFlawedBlocks(const QList<Dim3>& blocks) { flawedBlocks_ = blocks; }
    // Which z of a 3D grid is drawn.
    void setSlice(int z);
    Cell cellOf(Dim3 block) const;

signals:
    void threadChosen(const warplight::GpuThread& thread);

private:
    void paintEvent(QPaintEvent* event) override;
    void paintRuling(QPainter& painter) const;
    void paintWarp(QPainter& painter, const Warp& warp) const;
    QString describe(Cell cell, QPointF position) const override;
    void activate(Cell cell, std::optional<QPointF> position) override;
    std::optional<Dim3> blockAt(Cell cell) const;
    std::optional<Dim3> threadAt(Cell cell, QPointF position) const;
    QRectF laneArea(Cell cell) const;
    int warpsPerBlock() const { return int((kernel_.block.volume() + warpSize - 1) / warpSize); }
    bool showsWarps() const { return cellSize() >= std::max(28, 3 * warpsPerBlock()); }
    bool showsLanes() const { return showsWarps() && cellSize() >= 110; }

    GpuState state_;
    Kernel kernel_;
    std::optional<GpuThread> focus_;
    QList<Dim3> flawedBlocks_;
    qint64 wrapAt_ = 0; // Columns of a 1D grid; 0 for others.
    quint32 slice_ = 0;
};

} // namespace warplight
