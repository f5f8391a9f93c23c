"""The course as others receive it: a student release, a site and slides."""
