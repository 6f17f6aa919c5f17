"""What people look at: pictures, the replay page and the lecture's steps."""
