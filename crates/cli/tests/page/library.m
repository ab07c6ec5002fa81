// A music player with a leak of each kind. docs/memory-graph.png is a picture of its page.
#import <Foundation/Foundation.h>

@interface Track : NSObject
@end
@implementation Track
@end

@interface Playlist : NSObject
@property(nonatomic) NSMutableArray<Track *> *tracks;
@end
@implementation Playlist
@end

@interface Artwork : NSObject
@property(nonatomic) NSData *pixels;
@end
@implementation Artwork
@end

@interface Player : NSObject
@property(nonatomic) Playlist *playlist;
@property(nonatomic, copy) void (^onFinish)(void);
@end
@implementation Player
@end

@interface PlayerScreen : NSObject
@property(nonatomic) Player *player;
@property(nonatomic) Artwork *cover;
@end
@implementation PlayerScreen
- (void)showNextTrack {}
- (void)open:(Playlist *)playlist {
    _cover = [Artwork new];
    _cover.pixels = [NSMutableData dataWithLength:4096];
    _player = [Player new];
    _player.playlist = playlist;
    _player.onFinish = ^{
        [self showNextTrack];
    };
}
@end

@interface Clock : NSObject
@property(nonatomic) NSTimer *timer;
@end
@implementation Clock
- (void)tick {}
- (void)start {
    _timer = [NSTimer scheduledTimerWithTimeInterval:1 target:self selector:@selector(tick) userInfo:nil repeats:YES];
}
@end

Playlist *favourites;

static Playlist *loadPlaylist(int length) {
    Playlist *playlist = [Playlist new];
    playlist.tracks = [NSMutableArray array];
    for (int i = 0; i < length; i++) [playlist.tracks addObject:[Track new]];
    return playlist;
}

int main(void) {
    @autoreleasepool {
        favourites = loadPlaylist(12);
        [[PlayerScreen new] open:loadPlaylist(240)];
        [[Clock new] start];
        CFBridgingRetain([Artwork new]);
    }
}
