"""The part of a term's state machine that is about people: roles, accounts and sign-in links.

It acts on people of its own, who send no programs, in the term's course and in a second one.
"""

import re

from django.test import Client
from django.utils import timezone
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from checker.web.lti.people import admit
from checker.web.models import Course, Membership, User
from tests.web.course import Person, join
from tests.web.test_accounts import link_by
from tests.web.test_platform_people import connected, said
from tests.web.test_roster import answer, second_course, send

ROLES = {"student": "Learner", "assistant": "TeachingAssistant", "instructor": "Instructor"}
ROLE = st.sampled_from(list(ROLES))
WHO = st.sampled_from(["sam", "kim"])
COURSE = st.sampled_from(["course", "other"])
OWNERS = {"course": "dean", "other": "rival"}  # instructors whom nobody acts on


class People(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        first = Course.objects.get()
        join(first, "dean", role="instructor")
        second_course()
        self.platform = connected(first)
        admit(self.platform, [said("sam"), said("kim")], whole=True)
        self.owners = {course: Person(login) for course, login in OWNERS.items()}
        self.by_hand, self.by_roster = {}, {"sam": "student", "kim": "student"}
        self.accounts = {}  # of those whom roster files list, by their names
        self.links = []

    def places(self, login):
        own = Membership.objects.filter(user__username=login)
        return {m.course.slug: m for m in own.select_related("course")}

    def teaches(self, login):
        return {slug for slug, m in self.places(login).items() if m.active and m.is_instructor}

    def highest_role(self, login):
        return max((m.role for m in self.places(login).values()), key=list(ROLES).index)

    @rule(course=COURSE, who=WHO, role=ROLE)
    def give_role_by_hand(self, course, who, role):
        path = f"/courses/{course}/teach/students/new/"
        assert self.owners[course].post(path, {"login": who, "role": role}).status_code == 302
        if course == "course":
            self.by_hand[who] = role

    @rule(roles=st.dictionaries(WHO, ROLE))
    def platform_lists(self, roles):
        admit(self.platform, [said(who, ROLES[role]) for who, role in roles.items()], whole=True)
        self.by_roster = roles

    @rule(who=WHO, claim=ROLE)
    def launch(self, who, claim):
        admit(self.platform, [said(who, ROLES[claim])])
        self.by_roster.setdefault(who, "assistant" if claim == "assistant" else "student")
        User.objects.filter(username=who).update(last_login=timezone.now())

    @rule(course=COURSE, name=st.sampled_from(["Aliya", "Boris"]))
    def list_as_a7(self, course, name):
        """The instructor answers truly."""
        owner, email = self.owners[course], f"{name}@example.edu"
        page = send(owner, f"Login,Name,Email\na7,{name},{email}", course)
        if offered := re.findall(r'name="who-0" value="(\d+)"', page):
            own = str(self.accounts.get(name))
            answer(owner, page, course, who_0=own if own in offered else "new")
        member = Membership.objects.get(course__slug=course, name=name)
        self.accounts.setdefault(name, member.user_id)

    @rule(course=COURSE, who=WHO, by_the_other=st.booleans())
    def make_link(self, course, who, by_the_other):
        maker = {"sam": "kim", "kim": "sam"}[who] if by_the_other else OWNERS[course]
        if course in self.teaches(maker) and course in self.places(who):
            browser = Person(maker) if by_the_other else self.owners[course]
            if link := link_by(browser, User.objects.get(username=who), course):
                assert Client().get(link).status_code == 302
                self.links = [*self.links[-2:], (link, maker, who, self.highest_role(who))]

    @invariant()
    def a_role_is_the_one_set_by_hand_or_else_what_the_platform_proved(self):
        for who in ("sam", "kim"):
            member = self.places(who)["course"]
            role = self.by_hand.get(who) or self.by_roster.get(who)
            assert (member.role if member.active else None) == role

    @invariant()
    def two_people_never_share_an_account(self):
        listed = Membership.objects.filter(name__in=self.accounts).values_list("name", "user")
        assert len({user for _name, user in listed}) == len({(n, user) for n, user in listed})
        assert {name for name, _user in listed} == self.accounts.keys()

    @invariant()
    def no_link_outlives_the_rights_behind_it(self):
        for link, maker, who, role in self.links:
            if Client().get(link).status_code == 302:
                places, taught = self.places(who), self.teaches(maker)
                in_use = User.objects.get(username=who).last_login
                assert taught & places.keys() and self.highest_role(who) == role
                assert {slug for slug, m in places.items() if in_use or m.is_staff} <= taught
                assert not (in_use and role == "instructor")
