#pragma once

#include "engine/python/arrays.h"

namespace warplight::python {

struct NamedTensor {
    QString name; // A path, such as model.layers[0].weight.
    Place frame;
    DenseTensor tensor;
    qint64 offset = 0; // From its first element to the address, in elements.
};

// Finds the variables whose tensors hold given addresses. It takes the frames in turn, and in each goes from the
// variables to what they contain, one level at a time. An address gets the tensors of the first level that has any.
class TensorSearch {
public:
    TensorSearch(const Objects& objects, Arrays& arrays) : objects_(objects), arrays_(arrays) {}

    // Each frame has the address of the interpreter's record as its pc.
    QHash<quint64, QList<NamedTensor>> find(const QSet<quint64>& addresses, const QList<Frame>& frames);

private:
    // What lies at the present depth under one variable.
    struct Branch {
        QList<Attribute> level;
        qsizetype objectsRead = 0;
    };

    void searchFrom(const QList<Attribute>& variables, const Place& frame);
    void descend(Branch& branch);
    bool mayHoldTensor(Object object) const;
    // Leaves in the branch what may contain others.
    QList<NamedTensor> takeTensors(Branch& branch, const Place& frame);
    void match(const QList<NamedTensor>& tensors);
    QList<Attribute> partsOf(const Attribute& whole) const;
    QList<Attribute> attributesOf(const Attribute& instance) const;

    const Objects& objects_;
    Arrays& arrays_;
    QSet<quint64> wanted_;
    QHash<quint64, QList<NamedTensor>> found_;
    QSet<Object> seen_;
    qsizetype objectsRead_ = 0;
};

} // namespace warplight::python
