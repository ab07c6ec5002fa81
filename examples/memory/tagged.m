// A small number lives in its pointer.
#import "Thing.h"

int main(void) {
    DO(objarc_inspect(@42));
}
