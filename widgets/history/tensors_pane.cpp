#include "widgets/history/tensors_pane.h"

#include "engine/api/function_names.h"
#include "widgets/common/theme.h"

namespace warplight {

TensorsPane::TensorsPane(Workspace& workspace) : ListPane(workspace, tr("Tensors")) {
    caption_->setObjectName("caption");
    caption_->setWordWrap(true);
    addBar()->addWidget(caption_, 1);
    showList();
    connect(&session(), &Session::stateChanged, this, [this] {
        chosenLaunch_ = 0;
        caption_->clear();
    });
    connect(&workspace, &Workspace::tensorsWanted, this, [this](qint64 launch) {
        chosenLaunch_ = launch;
        invalidate();
    });
}

// The ranges come second, since they may take long.
void TensorsPane::refresh() {
    caption_->clear();
    load(LaunchTensorsRequest{chosenLaunch_}, [this](const LaunchTensors& tensors) {
        presentTensors(tensors);
        if (!tensors.items.isEmpty())
            load(LaunchTensorsRequest{.launch = chosenLaunch_, .withRanges = true},
                 [this](const LaunchTensors& withRanges) { presentTensors(withRanges); });
    });
}

QString TensorsPane::captionOf(const LaunchTensors& tensors) {
    const Launch& launch = tensors.launch;
    QStringList sentences{
        (tensors.isLaunchGuessed ? tr("Probably launch %1, of %2 from %3.") : tr("Launch %1, of %2 from %3."))
            .arg(QLocale().toString(launch.number), shortName(launch.kernel), launch.frames.value(0).place.toString())};
    QStringList strided;
    for (const PassedTensor& tensor : tensors.items)
        if (!tensor.isContiguous && !strided.contains(tensor.name))
            strided << tensor.name;
    if (!strided.isEmpty())
        sentences << tr("Not contiguous: %1.").arg(strided.join(", "));
    if (tensors.hasMovedOn)
        sentences << tr("Python has gone on, so other tensors may have this memory by now.");
    if (tensors.pointersLeftOut > 0)
        sentences << tr("Further pointers that are not listed: %L1.").arg(tensors.pointersLeftOut);
    return sentences.join(' ');
}

QString TensorsPane::toolTipOf(const PassedTensor& tensor) {
    QStringList lines{tr("The kernel was given %1.").arg(hexAddress(tensor.pointer))};
    if (!tensor.isWholeArgument)
        lines << tr("That pointer lies within a structure, where it may be left over from an earlier launch.");
    if (tensor.name.isEmpty())
        lines << tr("No variable was found for it. It may be a temporary, or its function may have returned.");
    else
        lines << tr("%1 is a variable of %2.").arg(tensor.name, tensor.frame.function);
    if (tensor.hasRivals)
        lines << tr("Several variables hold this memory, and it is not known which of them was passed.");
    if (!tensor.isContiguous)
        lines << tr("It is not contiguous. A kernel that is not also given its strides reads the wrong elements.");
    return lines.join('\n');
}

QString TensorsPane::textOf(const PassedTensor& tensor, int column) {
    if (column == Argument)
        return tensor.isWholeArgument ? QString::number(tensor.argument) : tr("within %1").arg(tensor.argument);
    if (tensor.name.isEmpty())
        return column == Variable ? tr("none found") : QString();
    switch (column) {
    case Variable:
        return tensor.offset == 0 ? tensor.name
                                  : tr("%1, at element %2").arg(tensor.name, QLocale().toString(tensor.offset));
    case TypeAndShape:
        return tensor.dtype + ' ' + tensor.shape;
    case Strides:
        return tensor.strides;
    default:
        if (!tensor.rangeError.isEmpty())
            return tr("not read");
        return tensor.range.isEmpty() ? tr("Reading…") : tensor.range;
    }
}

void TensorsPane::presentTensors(const LaunchTensors& tensors) {
    items_ = tensors.items;
    caption_->setText(captionOf(tensors));
    if (items_.isEmpty())
        return showMessage(tr("None of its arguments points into GPU memory."));
    const auto cell = [items = items_](int row, int column, int role) -> QVariant {
        const PassedTensor& tensor = items[row];
        if (role == Qt::DecorationRole && column == Variable && !tensor.isContiguous)
            return theme::icon("warning");
        if (role == Qt::ToolTipRole)
            return column == Range && !tensor.rangeError.isEmpty() ? tensor.rangeError : toolTipOf(tensor);
        if (role == SortRole && column == Argument)
            return tensor.argument;
        return role == Qt::DisplayRole ? textOf(tensor, column) : QVariant();
    };
    present({tr("Variable"), tr("Type"), tr("Range now"), tr("Strides"), tr("Argument")}, items_.size(), cell);
}

void TensorsPane::activate(int row) {
    const PassedTensor tensor = items_.value(row);
    if (!tensor.view.expression.isEmpty())
        emit workspace().typedBufferWanted(tensor.view);
    else if (tensor.name.isEmpty())
        emit workspace().problem(tr("Without a variable, the type and shape of this memory are not known."));
    else
        emit workspace().problem(tr("%1 cannot be drawn as one table of plain numbers.").arg(tensor.name));
}

} // namespace warplight
