export function useFollowingPicture(): void {}
