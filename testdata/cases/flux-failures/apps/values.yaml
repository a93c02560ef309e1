note: a build with nothing of ours is not judged
