// Each `//>` comment gives a call that `objarc explain` must put on the line above it: reason, call and arguments.
namespace store {
id fetch(int key);

struct Box {
//> destruction objc_storeStrong(&item, nil)
    id item;
    void put(__unsafe_unretained id value) {
        item = value;
//> assignment objc_storeStrong(&item, value)
    }
};
}

void fill(store::Box &box) {
    box.item = store::fetch(1);
//> returned-value objc_retainAutoreleasedReturnValue(store::fetch(…))
//> assignment objc_release(old box.item)
    id local = box.item;
//> initialisation objc_retain(box.item)
    auto later = [local] {
//> initialisation objc_retain(local)
//> destruction objc_storeStrong(&local, nil)
        store::Box inner;
        inner.put(local);
    };
    later();
}
//> scope-end objc_storeStrong(&local, nil)
//> unwinding scope-end objc_storeStrong(&local, nil)
